#include "client/text/keymap.hpp"

#include "core/controls.hpp"
#include "core/text.hpp"

#include <inputd/error.hpp>

#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon.h>

#include <array>
#include <cstdlib>

namespace inputd {
namespace {

template <class Object>
using Xkb = std::unique_ptr<Object, void (*)(Object*)>;

xkb_keycode_t keycode_of(Control key) { return static_cast<xkb_keycode_t>(index_of(key)) + 8; }

/// The dead keys of the user's locale if it is a UTF-8 one, else the set that most locales share.
std::string compose_locale() {
    for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
            const std::string locale = value;
            return locale.ends_with(".UTF-8") && !locale.starts_with("C.") ? locale : "en_US.UTF-8";
        }
    }
    return "en_US.UTF-8";
}

/// What write(buffer, size) gives, unless it holds a control character.
std::string written_text(const auto& write) {
    std::array<char, 256> buffer{};
    write(buffer.data(), buffer.size());
    std::string text = buffer.data();
    return printable(text) == text ? text : "";
}

std::string composed_text(xkb_compose_state* state) {
    return written_text(
        [&](char* buffer, std::size_t size) { xkb_compose_state_get_utf8(state, buffer, size); });
}

} // namespace

struct Keymap::Impl {
    [[nodiscard]] Xkb<xkb_compose_state> new_compose() const {
        return {table ? xkb_compose_state_new(table.get(), XKB_COMPOSE_STATE_NO_FLAGS) : nullptr,
                xkb_compose_state_unref};
    }

    [[nodiscard]] bool is_shortcut() const {
        return xkb_state_mod_names_are_active(
                   state.get(), XKB_STATE_MODS_EFFECTIVE,
                   static_cast<xkb_state_match>(XKB_STATE_MATCH_ANY |
                                                XKB_STATE_MATCH_NON_EXCLUSIVE),
                   XKB_MOD_NAME_CTRL, XKB_MOD_NAME_ALT, XKB_MOD_NAME_LOGO, nullptr) > 0;
    }

    [[nodiscard]] std::string type(xkb_keycode_t code) const {
        if (is_shortcut()) {
            return {};
        }
        if (compose &&
            xkb_compose_state_feed(compose.get(), xkb_state_key_get_one_sym(state.get(), code)) ==
                XKB_COMPOSE_FEED_ACCEPTED) {
            const xkb_compose_status status = xkb_compose_state_get_status(compose.get());
            if (status == XKB_COMPOSE_COMPOSING || status == XKB_COMPOSE_COMPOSED) {
                return composed_text(compose.get());
            }
            // A key that does not fit the dead key before it is typed as it is, and not lost.
        }
        return written_text([&](char* buffer, std::size_t size) {
            xkb_state_key_get_utf8(state.get(), code, buffer, size);
        });
    }

    Xkb<xkb_context> context{xkb_context_new(XKB_CONTEXT_NO_FLAGS), xkb_context_unref};
    Xkb<xkb_keymap> keymap{nullptr, xkb_keymap_unref};
    Xkb<xkb_state> state{nullptr, xkb_state_unref};
    Xkb<xkb_compose_table> table{nullptr, xkb_compose_table_unref};
    Xkb<xkb_compose_state> compose{nullptr, xkb_compose_state_unref};
};

Keymap::Keymap(const KeyboardLayout& layout) : impl_(std::make_unique<Impl>()) {
    if (impl_->context) {
        xkb_context_set_log_level(impl_->context.get(), XKB_LOG_LEVEL_CRITICAL);
        const xkb_rule_names names{nullptr, nullptr, layout.layout.c_str(), layout.variant.c_str(),
                                   layout.options.empty() ? nullptr : layout.options.c_str()};
        impl_->keymap.reset(
            xkb_keymap_new_from_names(impl_->context.get(), &names, XKB_KEYMAP_COMPILE_NO_FLAGS));
    }
    if (!impl_->keymap) {
        throw Error("cannot load the keyboard layout " +
                    (layout.layout.empty() ? "that XKB_DEFAULT_* names" : quote(layout.layout)) +
                    (layout.variant.empty() ? "" : " with the variant " + quote(layout.variant)) +
                    "; check the name, and that xkb-data is installed");
    }
    impl_->state.reset(xkb_state_new(impl_->keymap.get()));
    impl_->table.reset(xkb_compose_table_new_from_locale(
        impl_->context.get(), compose_locale().c_str(), XKB_COMPOSE_COMPILE_NO_FLAGS));
    impl_->compose = impl_->new_compose();
    // The locks' true state is not known. Num Lock starts on, so that the keypad types digits.
    xkb_state_update_key(impl_->state.get(), keycode_of(Control::NumLock), XKB_KEY_DOWN);
    xkb_state_update_key(impl_->state.get(), keycode_of(Control::NumLock), XKB_KEY_UP);
}

Keymap::~Keymap() = default;

std::string Keymap::feed(Control key, KeyChange change) {
    const xkb_keycode_t code = keycode_of(key);
    if (change == KeyChange::Repeat) {
        return xkb_keymap_key_repeats(impl_->keymap.get(), code) != 0 ? impl_->type(code) : "";
    }
    std::string text = change == KeyChange::Down ? impl_->type(code) : "";
    xkb_state_update_key(impl_->state.get(), code,
                         change == KeyChange::Down ? XKB_KEY_DOWN : XKB_KEY_UP);
    return text;
}

void Keymap::hold(Control key) {
    if (either_side(key) != Control::None) {
        xkb_state_update_key(impl_->state.get(), keycode_of(key), XKB_KEY_DOWN);
    }
}

void Keymap::cancel_compose() {
    if (impl_->compose) {
        xkb_compose_state_reset(impl_->compose.get());
    }
}

std::string Keymap::label(Control control) const {
    std::string name = to_string(control);
    const xkb_keysym_t* symbols = nullptr;
    if (device_kind_of(control) != DeviceKind::Keyboard || name.starts_with("Numpad") ||
        xkb_keymap_key_get_syms_by_level(
            impl_->keymap.get(), keycode_of(control),
            xkb_state_serialize_layout(impl_->state.get(), XKB_STATE_LAYOUT_EFFECTIVE), 0,
            &symbols) != 1) {
        return name;
    }
    std::string cap = written_text([&](char* buffer, std::size_t size) {
        xkb_keysym_to_utf8(xkb_keysym_to_upper(*symbols), buffer, size);
    });
    if (const auto compose = impl_->new_compose(); cap.empty() && compose) {
        // A dead key's cap is what it types before a space.
        xkb_compose_state_feed(compose.get(), *symbols);
        xkb_compose_state_feed(compose.get(), XKB_KEY_space);
        cap = composed_text(compose.get());
    }
    return trim(cap).empty() ? name : cap;
}

} // namespace inputd
