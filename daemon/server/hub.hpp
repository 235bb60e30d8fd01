#pragma once

#include "daemon/server/log.hpp"
#include "daemon/server/sharing.hpp"

#include <deque>

namespace inputd {

/// Joins devices to the clients that read them. Times named `now` are real; the others are on the
/// source's clock.
class Hub final : public DeviceSink {
public:
    Hub(DeviceSource& source, Access access, Codec& codec, Log& log)
        : source_(source), access_(std::move(access)), codec_(codec), log_(log) {}

    /// Applies a client's settings, and takes it in at the first call. Throws Error, and changes
    /// nothing, if they are wrong.
    void configure(Client& client, const Configure& request, Time now);
    void start_recording(Client& client, Time now);
    /// Harmless for a client that was never taken in.
    void leave(Client& client, Time now);
    void rumble(const Client& client, const RumbleRequest& request);
    void set_active_users(ActiveUsers active, Time now);

    /// Runs the holds that are due by `read_until`, before which all input has been read. Sends
    /// merged motion, and suspends and resumes captures. Returns when it is next needed.
    std::optional<Time> tick(Time read_until, Time now);

    [[nodiscard]] const Access& access() const { return access_; }
    /// Fills in what the user may know of devices, opening them for a moment if need be.
    void describe_devices(uid_t user, Overview& overview);

    void added(const PluggedDevice& device, Time time) override;
    void report(const Report& report, std::span<const RawEvent> raw) override;
    void removed(DeviceId id, Time time) override;
    void notice(const std::string& line) override;
    [[nodiscard]] std::size_t input_clients() const override { return clients_.size(); }
    [[nodiscard]] bool has_room() const override;
    bool drain() override;

private:
    struct Device {
        explicit Device(PluggedDevice what) : plugged(std::move(what)), state(plugged.info.id) {}

        PluggedDevice plugged;
        DeviceState state;
        std::uint64_t reports = 0;
        const Client* rumbled_by = nullptr;
    };

    [[nodiscard]] Device* find(DeviceId id) const;
    /// Brings one client's, or every client's, status and gates in line with the rules.
    void review(Time time, const Client* only = nullptr);
    void review_client(Client& client, const Sharing& sharing, Time time);
    void open_as_needed();
    void stop_rumble(Device& device, const Client& client);

    DeviceSource& source_;
    Access access_;
    Codec& codec_;
    Log& log_;
    std::vector<Client*> clients_;
    std::vector<std::unique_ptr<Device>> devices_;
    std::deque<std::string> notices_;
    std::uint64_t captures_ = 0;
    bool peeking_ = false;
};

} // namespace inputd
