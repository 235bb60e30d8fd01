#include "schema/codec.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "schema/wire.hpp"

#include <capnp/serialize-packed.h>

#include <algorithm>
#include <array>

namespace inputd {
namespace wire {
namespace {

void write_configure(const inputd::Configure& configure, Configure::Builder out) {
    const ClientSettings& settings = configure.settings;
    out.setEpoch(configure.epoch);
    if (configure.actions) {
        write_actions(*configure.actions, out.initActions());
    }
    out.setRaw(settings.raw);
    out.setText(settings.text);
    out.setFocused(settings.focused);
    out.setPointerFocused(settings.pointer_focused);
    out.setCapturing(settings.capturing);
    out.setMotionRate(settings.motion_rate);
    if (settings.devices) {
        auto devices = out.initDevices(length(*settings.devices));
        for (unsigned i = 0; i < devices.size(); ++i) {
            devices.set(i, number((*settings.devices)[i]));
        }
    }
    auto background = out.initBackgroundActions(length(settings.background_actions));
    for (unsigned i = 0; i < background.size(); ++i) {
        background.set(i, as_text(settings.background_actions[i]));
    }
}

inputd::Configure read_configure(Configure::Reader in) {
    inputd::Configure configure{in.getEpoch(),
                                {.raw = in.getRaw(),
                                 .text = in.getText(),
                                 .focused = in.getFocused(),
                                 .pointer_focused = in.getPointerFocused(),
                                 .capturing = in.getCapturing(),
                                 .motion_rate = in.getMotionRate()}};
    if (in.hasActions()) {
        configure.actions =
            std::make_shared<const inputd::ActionMap>(read_actions(in.getActions()));
    }
    if (in.hasDevices()) {
        const auto devices = in.getDevices();
        check_length(devices.size(), limits::chosen_devices, "chosen devices");
        read_list(devices, configure.settings.devices.emplace(),
                  [](std::uint64_t id) { return static_cast<DeviceId>(id); });
    }
    const auto background = in.getBackgroundActions();
    check_length(background.size(), limits::buttons + limits::axes, "background actions");
    read_list(background, configure.settings.background_actions,
              [](capnp::Text::Reader name) { return to_std(name); });
    return configure;
}

struct ClientWriter {
    ClientMessage::Builder out;

    void operator()(const UnknownMessage& /*unused*/) { out.setNothing(); }
    void operator()(const inputd::Configure& configure) {
        write_configure(configure, out.initConfigure());
    }
    void operator()(const Ack& ack) { out.setAck(ack.sequence); }
    void operator()(const DotsMessage& dots) { write_dots(dots, out.initDots()); }
    void operator()(const inputd::OverviewRequest& request) {
        out.initOverviewRequest().setDevices(request.devices);
    }
    void operator()(const inputd::Hello& hello) {
        auto to = out.initHello();
        to.setVersion(hello.version);
        to.setName(as_text(hello.name));
        to.setRecord(hello.record);
        if (hello.input) {
            write_configure(*hello.input, to.initInput());
        }
    }
    void operator()(const RumbleRequest& request) {
        auto to = out.initRumble();
        to.setDevice(number(request.device));
        to.setStrong(request.effect.strong);
        to.setWeak(request.effect.weak);
        to.setDurationMs(static_cast<std::uint32_t>(
            std::clamp<std::int64_t>(request.effect.duration.count(), 0, UINT32_MAX)));
    }
};

struct ServerWriter {
    ServerMessage::Builder out;

    void operator()(const UnknownMessage& /*unused*/) { out.setNothing(); }
    void operator()(const inputd::Welcome& welcome) {
        out.initWelcome().setVersion(welcome.version);
    }
    void operator()(const Refusal& refusal) { out.setRefusal(as_text(refusal.reason)); }
    void operator()(const AckRequest& /*unused*/) { out.setAckRequest(); }
    void operator()(const inputd::Overview& overview) {
        write_overview(overview, out.initOverview());
    }
    void operator()(const inputd::Recorded& recorded) {
        write_recorded(recorded, out.initRecorded());
    }
    void operator()(const DotsMessage& dots) { write_dots(dots, out.initDots()); }
    void operator()(const FrameMessage& message) {
        auto to = out.initFrame();
        write_frame(message.frame, to);
        to.setWindowFull(message.window_full);
    }
};

inputd::Hello read_hello(Hello::Reader in) {
    inputd::Hello hello{.version = in.getVersion()};
    // The rest may mean something else in another version, and the sender is to be told its
    // version.
    if (hello.version == protocol_version) {
        hello.name = to_std(in.getName());
        hello.record = in.getRecord();
        if (in.hasInput()) {
            hello.input = read_configure(in.getInput());
        }
    }
    return hello;
}

inputd::ClientMessage read_client_message(ClientMessage::Reader in) {
    switch (in.which()) {
    case ClientMessage::HELLO:
        return read_hello(in.getHello());
    case ClientMessage::CONFIGURE:
        return read_configure(in.getConfigure());
    case ClientMessage::ACK:
        return Ack{in.getAck()};
    case ClientMessage::RUMBLE: {
        const auto rumble = in.getRumble();
        return RumbleRequest{static_cast<DeviceId>(rumble.getDevice()),
                             {rumble.getStrong(), rumble.getWeak(),
                              std::chrono::milliseconds(rumble.getDurationMs())}};
    }
    case ClientMessage::OVERVIEW_REQUEST:
        return inputd::OverviewRequest{in.getOverviewRequest().getDevices()};
    case ClientMessage::DOTS:
        return read_dots(in.getDots());
    default:
        return UnknownMessage{};
    }
}

void read_server_message(ServerMessage::Reader in, inputd::ServerMessage& message) {
    switch (in.which()) {
    case ServerMessage::FRAME: {
        auto* previous = std::get_if<FrameMessage>(&message);
        FrameMessage& to = previous != nullptr ? *previous : message.emplace<FrameMessage>();
        const auto frame = in.getFrame();
        read_frame(frame, to.frame);
        to.window_full = frame.getWindowFull();
        break;
    }
    case ServerMessage::WELCOME:
        message = inputd::Welcome{in.getWelcome().getVersion()};
        break;
    case ServerMessage::REFUSAL:
        message = Refusal{to_std(in.getRefusal())};
        break;
    case ServerMessage::ACK_REQUEST:
        message = AckRequest{};
        break;
    case ServerMessage::OVERVIEW:
        message = read_overview(in.getOverview());
        break;
    case ServerMessage::RECORDED:
        message = read_recorded(in.getRecorded());
        break;
    case ServerMessage::DOTS:
        message = read_dots(in.getDots());
        break;
    default:
        message = UnknownMessage{};
    }
}

} // namespace
} // namespace wire

struct Codec::Impl {
    static constexpr std::size_t scratch_words = 1024;
    static constexpr int deepest_nesting = 16;

    template <class Root>
    Bytes build(const auto& write) {
        // The builder needs its segment zeroed, and leaves it so.
        capnp::MallocMessageBuilder builder(kj::arrayPtr(built.data(), built.size()));
        write(builder.initRoot<Root>());
        // Packing turns a word into ten bytes at the very worst.
        packed.resize(
            std::max(packed.size(), 10 * capnp::computeSerializedSizeInWords(builder) + 16));
        kj::ArrayOutputStream output({packed.data(), packed.size()});
        capnp::writePackedMessage(output, builder);
        return std::as_bytes(std::span(packed).first(output.getArray().size()));
    }

    template <class Root>
    void parse(Bytes bytes, std::size_t limit, const auto& read) {
        if (bytes.size() > limit) {
            throw Error("the message is too long: the limit is " + std::to_string(limit) +
                        " bytes");
        }
        // Validation is lazy, so the getters can throw too.
        try {
            kj::ArrayInputStream input(
                {reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()});
            capnp::PackedMessageReader reader(input, {limit / sizeof(capnp::word), deepest_nesting},
                                              kj::arrayPtr(unpacked.data(), unpacked.size()));
            read(reader.getRoot<Root>());
        } catch (const kj::Exception& error) {
            throw Error("malformed message: " + printable(error.getDescription().cStr()));
        }
    }

    std::array<capnp::word, scratch_words> built{};
    std::array<capnp::word, scratch_words> unpacked{};
    std::vector<kj::byte> packed;
};

Codec::Codec() : impl_(std::make_unique<Impl>()) {}
Codec::~Codec() = default;

Bytes Codec::encode(const ClientMessage& message) {
    return impl_->build<wire::ClientMessage>(
        [&](auto out) { std::visit(wire::ClientWriter{out}, message); });
}

Bytes Codec::encode(const ServerMessage& message) {
    return impl_->build<wire::ServerMessage>(
        [&](auto out) { std::visit(wire::ServerWriter{out}, message); });
}

Bytes Codec::encode_frame(const InputFrame& frame, std::uint64_t sequence, Epoch epoch,
                          bool window_full) {
    return impl_->build<wire::ServerMessage>([&](wire::ServerMessage::Builder out) {
        auto to = out.initFrame();
        wire::write_frame(frame, to);
        to.setSequence(sequence);
        to.setEpoch(epoch);
        to.setWindowFull(window_full);
    });
}

void Codec::decode(Bytes bytes, ClientMessage& message) {
    impl_->parse<wire::ClientMessage>(bytes, max_message_bytes,
                                      [&](auto in) { message = wire::read_client_message(in); });
}

void Codec::decode(Bytes bytes, ServerMessage& message) {
    impl_->parse<wire::ServerMessage>(bytes, max_daemon_message_bytes,
                                      [&](auto in) { wire::read_server_message(in, message); });
}

} // namespace inputd
