// Preloaded into the daemon or a client, this notes the calls that a frame passes through, in the
// Trace at $BENCH_TRACE. The programs themselves stay as they are shipped.
#undef _FORTIFY_SOURCE
#include "tests/bench/support/shared.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <linux/input.h>
#include <sys/socket.h>
#include <zmq.h>

#include <algorithm>
#include <span>
#include <string_view>

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-identifier-naming,*-inconsistent-declaration-*)
extern "C" void* __libc_malloc(std::size_t size);

namespace {

using inputd::bench::now_ns;
using inputd::bench::Trace;

Trace& trace() {
    static auto& mapped = inputd::bench::map_shared<Trace>(std::getenv("BENCH_TRACE"));
    return mapped;
}

template <class Function>
Function* original(Function* /*like*/, const char* name) {
    return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

bool called_by_zmq() {
    std::array<void*, 8> callers{};
    const auto found = std::span(callers).first(
        static_cast<std::size_t>(::backtrace(callers.data(), callers.size())));
    return std::any_of(found.begin(), found.end(), [](void* address) {
        Dl_info info{};
        return ::dladdr(address, &info) != 0 &&
               std::string_view(info.dli_fname).find("libzmq") != std::string_view::npos;
    });
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

void* malloc(std::size_t size) noexcept {
    thread_local bool inside __attribute__((tls_model("initial-exec"))) = false;
    if (trace().count_allocations && !inside) {
        inside = true;
        ++(called_by_zmq() ? trace().zmq_allocations : trace().own_allocations);
        inside = false;
    }
    return __libc_malloc(size);
}

ssize_t read(int fd, void* buffer, std::size_t size) {
    static auto* const next = original(read, "read");
    const ssize_t result = next(fd, buffer, size);
    if (result >= static_cast<ssize_t>(sizeof(input_event))) {
        trace().device_read_ns = now_ns();
    }
    return result;
}

int zmq_send(void* socket, const void* buffer, std::size_t size, int flags) {
    static auto* const next = original(zmq_send, "zmq_send");
    if ((flags & ZMQ_SNDMORE) == 0) {
        ++trace().messages;
        trace().zmq_send_ns = now_ns();
        trace().largest_message =
            std::max(trace().largest_message.load(), static_cast<std::int64_t>(size));
    }
    return next(socket, buffer, size, flags);
}

ssize_t send(int fd, const void* buffer, std::size_t size, int flags) {
    static auto* const next = original(send, "send");
    trace().socket_send_ns = now_ns();
    return next(fd, buffer, size, flags);
}

ssize_t recv(int fd, void* buffer, std::size_t size, int flags) {
    static auto* const next = original(recv, "recv");
    const ssize_t result = next(fd, buffer, size, flags);
    trace().socket_received_ns = now_ns();
    return result;
}

int zmq_msg_recv(zmq_msg_t* message, void* socket, int flags) {
    static auto* const next = original(zmq_msg_recv, "zmq_msg_recv");
    const int result = next(message, socket, flags);
    if (result >= 0) {
        trace().zmq_received_ns = now_ns();
    }
    return result;
}
}
#pragma GCC visibility pop
// NOLINTEND(*-reserved-identifier,cert-dcl*,*-identifier-naming,*-inconsistent-declaration-*)
