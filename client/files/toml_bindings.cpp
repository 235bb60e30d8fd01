#include "client/files/binding_options.hpp"
#include "client/files/toml_file.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

#include <inputd/error.hpp>

#include <algorithm>
#include <set>

namespace inputd {
namespace {

class OptionReader {
public:
    OptionReader(const TomlFile& file, const TomlFile::Entry& entry) : file_(file), entry_(entry) {}

    /// Sets the member that the entry names. False if it names none.
    bool apply(Binding& binding) const {
        bool known = false;
        for_each_option(binding, [&](std::string_view name, auto& member) {
            if (name == entry_.option) {
                known = true;
                read(member);
            }
        });
        return known;
    }

private:
    void read(std::vector<Control>& controls) const {
        const auto add = [&](const toml::node& node) {
            const std::string name = file_.text({entry_.name, {}, &node});
            try {
                controls.push_back(parse_control(name));
            } catch (const Error& error) {
                file_.fail(node, error.what());
            }
        };
        if (const auto* list = entry_.value->as_array()) {
            if (list->size() > limits::controls_per_binding) {
                file_.fail(*list, "a binding can have at most " +
                                      std::to_string(limits::controls_per_binding) + " controls");
            }
            std::for_each(list->begin(), list->end(), add);
        } else {
            add(*entry_.value);
        }
    }

    void read(bool& flag) const {
        if (!entry_.value->is_boolean()) {
            file_.fail(*entry_.value, entry_.option + " must be true or false");
        }
        flag = entry_.value->value_or(false);
    }

    void read(std::optional<std::chrono::milliseconds>& length) const {
        const int least = entry_.option == "slow_tap_ms" ? 0 : 1;
        length = std::chrono::milliseconds(file_.integer(entry_, least, 3'600'000));
    }

    void read(std::uint8_t& count) const {
        count = static_cast<std::uint8_t>(file_.integer(entry_, 1, 255));
    }

    void read(CompositeMode& mode) const {
        mode =
            static_cast<CompositeMode>(file_.choice(entry_, {"normalized", "digital", "analog"}));
    }

    void read(Opposites& rule) const {
        rule = static_cast<Opposites>(file_.choice(entry_, {"cancel", "positive", "negative"}));
    }

    void read(std::optional<Range>& range) const {
        const Vec2 ends = pair("[min, max]");
        range = Range{ends.x, ends.y};
    }

    void read(Vec2& scale) const {
        scale = entry_.value->is_number() ? Vec2{number(*entry_.value), number(*entry_.value)}
                                          : pair("a number or [x, y]");
    }

    /// Values past a float's range stay too large, for check_binding() to refuse.
    static float number(const toml::node& node) {
        const double value = node.is_integer() ? static_cast<double>(node.value_or(std::int64_t{0}))
                                               : node.value_or(0.0);
        return static_cast<float>(std::clamp(value, -1e30, 1e30));
    }

    [[nodiscard]] Vec2 pair(const char* form) const {
        const auto* list = entry_.value->as_array();
        if (list == nullptr || list->size() != 2 || !list->front().is_number() ||
            !list->back().is_number()) {
            file_.fail(*entry_.value, entry_.option + " must be " + form);
        }
        return {number(list->front()), number(list->back())};
    }

    const TomlFile& file_;
    const TomlFile::Entry& entry_;
};

[[noreturn]] void fail_unknown_option(const TomlFile& file, const TomlFile::Entry& entry) {
    std::vector<std::string> names{"bind"};
    const Binding any;
    for_each_option(any, [&](std::string_view name, const auto&) { names.emplace_back(name); });
    file.fail(*entry.value,
              "unknown option " + quote(entry.name) + did_you_mean(entry.name, names));
}

std::vector<PlacedBinding> read_binding_table(const TomlFile& file, const toml::table& table) {
    const std::vector<TomlFile::Entry> entries = TomlFile::entries(table);
    const auto bind = std::find_if(entries.begin(), entries.end(),
                                   [](const auto& entry) { return entry.option == "bind"; });
    std::vector<PlacedBinding> bindings = bind != entries.end()
                                              ? read_bindings(file, *bind->value)
                                              : std::vector<PlacedBinding>{{Binding(), &table}};
    if (bindings.empty()) {
        file.fail(table, "bind names no control");
    }
    std::set<std::string_view> seen;
    for (const TomlFile::Entry& entry : entries) {
        if (!seen.insert(entry.option).second) {
            file.fail(*entry.value, "the option " + quote(entry.option) + " is given twice");
        }
        for (PlacedBinding& placed : bindings) {
            if (entry.option != "bind" && !OptionReader(file, entry).apply(placed.binding)) {
                fail_unknown_option(file, entry);
            }
        }
    }
    return bindings;
}

} // namespace

std::vector<PlacedBinding> read_bindings(const TomlFile& file, const toml::node& node) {
    if (const auto* table = node.as_table()) {
        return read_binding_table(file, *table);
    }
    if (const auto* list = node.as_array()) {
        std::vector<PlacedBinding> all;
        for (const toml::node& item : *list) {
            std::vector<PlacedBinding> some = read_bindings(file, item);
            std::move(some.begin(), some.end(), std::back_inserter(all));
            if (all.size() > limits::bindings) {
                file.fail(item,
                          "too many bindings: the limit is " + std::to_string(limits::bindings));
            }
        }
        return all;
    }
    if (!node.is_string()) {
        file.fail(node, "a binding is a control's name in quotes, such as \"Space\" or \"1\", or a "
                        "table, or an array of those");
    }
    try {
        return {{Binding(node.as_string()->get()), &node}};
    } catch (const Error& error) {
        file.fail(node, error.what());
    }
}

} // namespace inputd
