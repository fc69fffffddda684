// Holds the source folders to the order in which docs/architecture.md lists them.

#include <fstream>
#include <regex>

#include <gmock/gmock.h>

#include "tests/support/source_tree.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

/// The first group of each match, line by line.
std::vector<std::string> matches_in(const fs::path& file, const std::regex& pattern) {
    std::vector<std::string> found;
    std::ifstream text(file);
    std::smatch match;
    for (std::string line; std::getline(text, line);) {
        if (std::regex_search(line, match, pattern, std::regex_constants::match_continuous)) {
            found.push_back(match[1]);
        }
    }
    return found;
}

std::string folder_of(const std::string& file) {
    return file.substr(0, file.rfind('/') + 1);
}

struct Include {
    std::string from;
    /// Ours are given by their path from the top, and a library's as they are written.
    std::string header;
    bool is_ours;

    [[nodiscard]] std::string to_string() const { return from + " includes " + header; }
};

std::vector<Include> all_includes() {
    const std::regex directive(R"(#\s*include (<[^>]+|"[^"]+))");
    std::vector<Include> includes;
    for (const char* top : {"c_api", "compiler", "include", "runtime", "tools"}) {
        for (const fs::path& file : fs::recursive_directory_iterator(source_path(top))) {
            if (file.extension() != ".cpp" && file.extension() != ".hpp") {
                continue;
            }
            const std::string from = file.lexically_relative(source_path("")).generic_string();
            for (const std::string& written : matches_in(file, directive)) {
                const std::string name = written.substr(1);
                const std::string header = name.starts_with("noisec/") ? "include/" + name : name;
                includes.push_back({from, header, fs::is_regular_file(source_path(header))});
            }
        }
    }
    return includes;
}

/// The includes for which `is_wrong` holds, as sentences.
template <class Predicate>
std::vector<std::string> includes_where(Predicate is_wrong) {
    static const std::vector<Include> includes = all_includes();
    EXPECT_GT(includes.size(), 1000U) << "the source tree was not found";
    std::vector<std::string> found;
    for (const Include& include : includes) {
        if (is_wrong(include)) {
            found.push_back(include.to_string());
        }
    }
    return found;
}

std::vector<std::string> documented_folders() {
    return matches_in(source_path("docs/architecture.md"), std::regex(R"(\| `([a-z_/]+/)` \|)"));
}

TEST(Layering, TheManualListsEveryFolderAndNoOther) {
    const std::vector<std::string> folders = documented_folders();
    for (const std::string& folder : folders) {
        EXPECT_TRUE(fs::is_directory(source_path(folder))) << folder;
    }
    EXPECT_THAT(includes_where([&](const Include& include) {
                    return std::ranges::count(folders, folder_of(include.from)) != 1;
                }),
                IsEmpty());
}

TEST(Layering, AFolderIncludesOnlyThoseThatAreListedBeforeIt) {
    const std::vector<std::string> folders = documented_folders();
    const auto place = [&](const std::string& file) {
        return std::ranges::find(folders, folder_of(file));
    };
    EXPECT_THAT(includes_where([&](const Include& include) {
                    return include.is_ours && place(include.header) > place(include.from);
                }),
                IsEmpty());
}

TEST(Layering, OnlyTheFrontEndKnowsTheLanguage) {
    EXPECT_THAT(includes_where([](const Include& include) {
                    return include.header.starts_with("compiler/frontend/") &&
                           !include.from.starts_with("compiler/frontend/") &&
                           include.from != "compiler/compile.cpp";
                }),
                IsEmpty());
}

TEST(Layering, TheCApiAndTheToolsUseThePublicApi) {
    EXPECT_THAT(includes_where([](const Include& include) {
                    const auto is_library = [](const std::string& file) {
                        return file.starts_with("compiler/") || file.starts_with("runtime/");
                    };
                    return !is_library(include.from) && is_library(include.header) &&
                           !include.header.starts_with("runtime/support/") &&
                           !include.header.starts_with("runtime/platform/");
                }),
                IsEmpty());
}

TEST(Layering, OnlyThePlatformFolderKnowsTheSystem) {
    const std::regex of_a_system(
        "sys/.*|(dlfcn|fcntl|io|malloc|pthread|spawn|unistd|windows)\\.h|csignal");
    EXPECT_THAT(includes_where([&](const Include& include) {
                    return std::regex_match(include.header, of_a_system) &&
                           !include.from.starts_with("runtime/platform/");
                }),
                IsEmpty());
}

TEST(Layering, EachLargeLibraryStaysInItsPlace) {
    const std::map<std::string, std::string> places{
        {"antlr4", "compiler/frontend/syntax/"}, {"CL/", "compiler/backends/opencl/"},
        {"llvm/", "compiler/backends/llvm/"},    {"oneapi/", "runtime/fill/threads.cpp"},
        {"utf8", "runtime/support/unicode.cpp"},
    };
    for (const auto& entry : places) {
        const auto uses_it = [&](const Include& include) {
            return include.header.starts_with(entry.first);
        };
        EXPECT_THAT(includes_where(uses_it),
                    testing::AllOf(testing::Not(IsEmpty()),
                                   testing::Each(testing::StartsWith(entry.second))));
    }
}

}  // namespace
}  // namespace noisec::test
