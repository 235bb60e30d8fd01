#include "daemon/server/logins.hpp"

#include <systemd/sd-login.h>

#include <cstdlib>

namespace inputd {
namespace {

ActiveUsers read_active_users() {
    ActiveUsers active;
    char** seats = nullptr;
    const int count = sd_get_seats(&seats);
    for (int i = 0; i < count; ++i) {
        if (uid_t user = 0; sd_seat_get_active(seats[i], nullptr, &user) >= 0) {
            active[seats[i]] = user;
        }
        std::free(seats[i]);
    }
    std::free(seats);
    return active;
}

} // namespace

Logins::Logins(Poller& poller) : poller_(poller), monitor_(nullptr, sd_login_monitor_unref) {}

std::optional<ActiveUsers> Logins::update(Time now) {
    if (monitor_) {
        if (!poller_.ready(fd_)) {
            return std::nullopt;
        }
        sd_login_monitor_flush(monitor_.get());
        return read_active_users();
    }
    // logind may start later. Looking for it wakes nothing, since it rides on other work.
    if (now < next_attempt_ || ::access("/run/systemd/seats", F_OK) != 0) {
        next_attempt_ = now < next_attempt_ ? next_attempt_ : now + std::chrono::seconds(1);
        return std::nullopt;
    }
    next_attempt_ = now + std::chrono::seconds(60);
    sd_login_monitor* monitor = nullptr;
    if (sd_login_monitor_new("seat", &monitor) < 0) {
        return std::nullopt;
    }
    monitor_.reset(monitor);
    fd_ = sd_login_monitor_get_fd(monitor);
    poller_.add(fd_);
    return read_active_users();
}

} // namespace inputd
