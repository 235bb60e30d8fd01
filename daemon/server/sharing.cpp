#include "daemon/server/sharing.hpp"

namespace inputd {
namespace {

bool choices_overlap(const Client& a, const Client& b) {
    const auto& own = a.settings.devices;
    if (!own) {
        return !b.settings.devices || !b.settings.devices->empty();
    }
    return std::any_of(own->begin(), own->end(), [&](DeviceId id) { return b.chose(id); });
}

std::uint64_t capture_order(const Client& client) {
    return client.capture ? client.capture->order : 0;
}

} // namespace

Sharing::Sharing(const Access& access, std::span<Client* const> clients) : access_(access) {
    for (const Client* client : clients) {
        if (client->capture && !client->capture->suspended && client->settings.focused &&
            access.permits_any_seat(client->user.uid)) {
            holders_.push_back(client);
        }
    }
    std::sort(holders_.begin(), holders_.end(), [](const Client* a, const Client* b) {
        return capture_order(*a) > capture_order(*b);
    });
}

bool Sharing::outranked(const Client& client, const auto& covers) const {
    const auto newest = std::find_if(holders_.begin(), holders_.end(), [&](const Client* holder) {
        return holder == &client || covers(*holder);
    });
    return newest != holders_.end() && *newest != &client;
}

Sharing::Verdict Sharing::judge(const Client& client, const PluggedDevice& device) const {
    if (!access_.permits(client.user.uid, device.seat)) {
        return {Gate::Closed, Cause::Access};
    }
    if (!client.chose(device.info.id)) {
        return {Gate::Closed, Cause::Unplug};
    }
    if (!client.settings.focused) {
        return {Gate::Background, Cause::Focus};
    }
    if (outranked(client, [&](const Client& holder) {
            return holder.chose(device.info.id) && access_.permits(holder.user.uid, device.seat);
        })) {
        return {Gate::Background, Cause::Capture};
    }
    return {client.settings.pointer_focused ? Gate::Open : Gate::NoPointer, Cause::Focus};
}

Status Sharing::status(const Client& client, std::span<const PluggedDevice* const> devices) const {
    if (!access_.permits_any_seat(client.user.uid)) {
        return access_.status(client.user.uid);
    }
    if (!client.settings.focused) {
        return {StatusCode::Unfocused};
    }
    // With no device present the choices decide, so that a game pauses all the same.
    const bool captured =
        devices.empty()
            ? outranked(client,
                        [&](const Client& holder) { return choices_overlap(client, holder); })
            : std::any_of(devices.begin(), devices.end(), [&](const PluggedDevice* device) {
                  return judge(client, *device).cause == Cause::Capture;
              });
    return captured ? Status{StatusCode::Captured,
                             "another program has captured the input; `inputctl clients` names it"}
                    : Status{StatusCode::Active};
}

} // namespace inputd
