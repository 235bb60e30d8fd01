#include "client/files/rebinds_file.hpp"

#include "client/files/toml_file.hpp"
#include "client/files/toml_writer.hpp"
#include "core/action_table.hpp"
#include "core/limits.hpp"
#include "core/text_file.hpp"
#include "core/unique_fd.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdlib>

namespace inputd {
namespace {

void replace_file(const std::filesystem::path& file, std::string_view text) {
    // Through a link, so that the link stays one.
    const auto target = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    std::filesystem::create_directories(target.parent_path());
    std::string temporary = target.parent_path() / ".rebinds-XXXXXX";
    const UniqueFd fd(check_errno(::mkostemp(temporary.data(), O_CLOEXEC), "mkostemp"));
    try {
        if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {
            ::fchmod(fd.get(), old.st_mode & 0777U);
        }
        write_all(fd.get(), text);
        check_errno(::fsync(fd.get()), "fsync");
        std::filesystem::rename(temporary, target);
    } catch (...) {
        ::unlink(temporary.c_str());
        throw;
    }
    ::fsync(UniqueFd(::open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC)).get());
}

std::vector<Binding> read_saved_bindings(const TomlFile& file, const toml::node& node) {
    std::vector<Binding> bindings;
    for (PlacedBinding& placed : read_bindings(file, node)) {
        try {
            static_cast<void>(check_binding(placed.binding));
        } catch (const Error& error) {
            file.fail(*placed.where, error.what());
        }
        bindings.push_back(std::move(placed.binding));
    }
    return bindings;
}

} // namespace

Rebinds parse_rebinds(std::string_view text, const std::filesystem::path& file) {
    const TomlFile parsed(text, file);
    Rebinds rebinds;
    for (const TomlFile::Entry& entry : TomlFile::entries(parsed.root())) {
        if (entry.option == "version") {
            parsed.check_version(entry);
        } else if (entry.option == "rebinds" && entry.value->is_table()) {
            for (const TomlFile::Entry& action : TomlFile::entries(*entry.value->as_table())) {
                rebinds[action.name] = read_saved_bindings(parsed, *action.value);
            }
        } else {
            parsed.fail(*entry.value, "unknown key " + quote(entry.name) +
                                          "; saved rebinds have a version and a [rebinds] table");
        }
    }
    return rebinds;
}

Rebinds read_rebinds(const std::filesystem::path& file) {
    if (::access(file.c_str(), F_OK) != 0 && errno == ENOENT) {
        return {};
    }
    return parse_rebinds(read_text_file(file, limits::file_bytes), file);
}

void write_rebinds(const std::filesystem::path& file, const Rebinds& rebinds) {
    std::string text = "version = 1\n\n[rebinds]\n";
    for (const auto& [action, bindings] : rebinds) {
        text += toml_key(action) + " = " + toml_array(bindings) + '\n';
    }
    check_file_size(file, text.size(), limits::file_bytes);
    try {
        replace_file(file, text);
    } catch (const std::system_error& error) {
        throw Error(printable(file.string()) + ": cannot write it: " + error.code().message());
    }
}

} // namespace inputd
