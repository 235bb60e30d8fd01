#include "daemon/server/frame_stream.hpp"

namespace inputd {

void FrameStream::edge_frame(const InputFrame& frame) {
    motion_waits_ = false;
    last_time_ = std::max(last_time_, frame.time);
    overflowed_ = overflowed_ || outbox_.overflowing();
    if (started_ && !overflowed_) {
        outbox_.push(
            codec_.encode_frame(frame, outbox_.next_sequence(), epoch_, outbox_.nearly_full()));
    }
}

void FrameStream::send_motion_now() {
    if (motion_waits_) {
        edge_frame(mapper_.current());
    }
}

void FrameStream::send_snapshot(FrameKind kind, Time time) {
    InputFrame frame = mapper_.snapshot();
    frame.kind = kind;
    frame.time = time;
    frame.status = status_;
    for (const DeviceInfo& device : devices_) {
        frame.devices.push_back({device, true});
    }
    edge_frame(frame);
}

void FrameStream::start_epoch(Epoch epoch, std::shared_ptr<const ActionTable> table,
                              const ClientSettings& settings, Time time) {
    send_motion_now(); // Totals are about to restart.
    mapper_.configure(std::move(table), settings);
    epoch_ = epoch;
    motion_period_ = Duration((1'000'000 + settings.motion_rate - 1) / settings.motion_rate);
    next_motion_ = {};
    started_ = true;
    send_snapshot(FrameKind::State, time);
}

void FrameStream::set_status(Status status, Time time) {
    if (status != status_) {
        status_ = std::move(status);
        InputFrame frame = mapper_.current();
        frame.time = time;
        frame.status = status_;
        edge_frame(frame);
    }
}

void FrameStream::set_listed(const DeviceInfo& device, bool listed, Time time) {
    const auto found = std::find_if(devices_.begin(), devices_.end(),
                                    [&](const DeviceInfo& other) { return other.id == device.id; });
    if (listed == (found != devices_.end())) {
        return;
    }
    if (listed) {
        devices_.push_back(device);
    } else {
        devices_.erase(found);
    }
    InputFrame frame = mapper_.current();
    frame.time = time;
    frame.devices = {{device, listed}};
    edge_frame(frame);
}

void FrameStream::flush(Time now) {
    if (overflowed_ && outbox_.has_room()) {
        overflowed_ = false;
        send_snapshot(FrameKind::Resync, std::max(last_time_, mapper_.current().time));
    }
    if (motion_waits_ && now >= next_motion_ && outbox_.has_room_for_motion()) {
        // On a grid of whole periods, so that clients' frames leave together and share a wake-up.
        next_motion_ = now - now.time_since_epoch() % motion_period_ + motion_period_;
        send_motion_now();
    }
}

} // namespace inputd
