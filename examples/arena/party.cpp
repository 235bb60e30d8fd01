#include "party.hpp"

#include <iostream>

namespace arena {
namespace {

bool can_walk(const inputd::DeviceInfo& device) {
    return device.kinds.has(inputd::DeviceKind::Keyboard) ||
           device.kinds.has(inputd::DeviceKind::Gamepad);
}

} // namespace

Party::Party(const inputd::ActionMap& controls, World& world) : world_(world) {
    players.emplace_back(inputd::InputOptions{.name = "arena player 1", .actions = controls}, world,
                         inputd::Vec2{});
}

void Party::poll(bool focused) {
    lobby_.set_focused(focused);
    lobby_.poll();
    while (const auto device = joins_.next()) {
        if (can_walk(*device) && !leaders_device_) {
            leaders_device_ = device->id;
        } else if (can_walk(*device) && players.size() < 2) {
            players.emplace_back(inputd::InputOptions{.name = "arena player 2",
                                                      .actions = leader().actions(),
                                                      .devices = {{device->id}}},
                                 world_, inputd::Vec2{-3, -3});
            set_context(leader().context());
            std::cout << "player 2 joins" << std::endl;
        }
    }
    if (leaders_device_) {
        std::vector<inputd::DeviceId> own{*leaders_device_};
        for (const inputd::DeviceInfo& device : lobby_.devices()) {
            if (!can_walk(device)) {
                own.push_back(device.id);
            }
        }
        leader().set_devices(own); // Costs nothing unless it has changed.
    }
    for (Player& player : players) {
        player.input.set_focused(focused);
        player.input.poll();
    }
}

void Party::set_context(inputd::Context context) {
    for (Player& player : players) {
        player.input.set_context(context);
    }
}

} // namespace arena
