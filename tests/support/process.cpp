#include "tests/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace inputd::test {
namespace {

std::vector<char*> to_argv(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (const std::string& word : words) {
        pointers.push_back(const_cast<char*>(word.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

UniqueFd create_output(const std::string& path) {
    return UniqueFd(
        check_errno(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), "open"));
}

} // namespace

bool eventually(const std::function<bool()>& condition, std::chrono::seconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return true;
}

std::string process_status(pid_t pid, const std::string& field) {
    const std::string status = read_file("/proc/" + std::to_string(pid) + "/status");
    const std::size_t name = status.find('\n' + field + ':');
    if (name == std::string::npos) {
        throw std::runtime_error("the process has no " + field);
    }
    const std::size_t value = status.find_first_not_of(" \t", name + field.size() + 2);
    return status.substr(value, status.find('\n', value) - value);
}

bool has_ended(pid_t pid) {
    std::error_code gone;
    return std::filesystem::read_symlink("/proc/" + std::to_string(pid) + "/cwd", gone).empty();
}

int mapped_rings(pid_t pid) {
    const std::string maps = read_file("/proc/" + std::to_string(pid) + "/maps");
    int count = 0;
    for (std::size_t at = 0; (at = maps.find("inputd-ring", at + 1)) != std::string::npos;) {
        ++count;
    }
    return count;
}

int open_descriptors(pid_t pid, std::string_view prefix) {
    int count = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator("/proc/" + std::to_string(pid) + "/fd")) {
        std::error_code closed_meanwhile;
        count += read_symlink(entry, closed_meanwhile).string().starts_with(prefix) ? 1 : 0;
    }
    return count;
}

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& environment) {
    // A socket and not a pipe, so that writing to a dead child is an error and not SIGPIPE.
    std::array<int, 2> ends{};
    check_errno(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    const UniqueFd child_input(ends[0]);
    input_ = UniqueFd(ends[1]);
    const UniqueFd output = create_output(folder_.path("out"));
    const UniqueFd errors = create_output(folder_.path("err"));

    std::vector<std::string> words{"/usr/bin/env"};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    const std::vector<char*> argv = to_argv(words);

    check_errno(::pipe2(ends.data(), O_CLOEXEC), "pipe2");
    const UniqueFd until_exec(ends[0]);
    UniqueFd closed_by_exec(ends[1]);
    pid_ = check_errno(::fork(), "fork");
    if (pid_ == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::dup2(child_input.get(), STDIN_FILENO);
        ::dup2(output.get(), STDOUT_FILENO);
        ::dup2(errors.get(), STDERR_FILENO);
        ::execv(argv[0], argv.data());
        ::_exit(127);
    }
    // An earlier signal would meet the test's own handlers, and under an emulator could be lost.
    closed_by_exec = {};
    char none = 0;
    TEMP_FAILURE_RETRY(::read(until_exec.get(), &none, 1));
}

Process::~Process() {
    if (!status_) {
        ::kill(pid_, SIGKILL);
        ::waitpid(pid_, nullptr, 0);
    }
}

void Process::signal(int number) {
    if (running()) {
        ::kill(pid_, number);
    }
}

void Process::stop() {
    signal(SIGSTOP);
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(pid_), &info, WSTOPPED | WEXITED | WNOWAIT);
}

bool Process::running() {
    int status = 0;
    if (!status_ && ::waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

int Process::wait() {
    if (!eventually([this] { return !running(); }, std::chrono::seconds(60))) {
        throw std::runtime_error("the process did not end; its errors: " + err());
    }
    return *status_;
}

void Process::write_input(std::string_view text) {
    while (!text.empty()) {
        const auto sent =
            static_cast<int>(::send(input_.get(), text.data(), text.size(), MSG_NOSIGNAL));
        text.remove_prefix(static_cast<std::size_t>(check_errno(sent, "send")));
    }
}

bool Process::prints(std::string_view text) const {
    return eventually([&] { return out().find(text) != std::string::npos; });
}

} // namespace inputd::test
