#pragma once

#include <filesystem>
#include <fstream>

#include <gtest/gtest.h>

#include "noisec/engine.hpp"
#include "noisec/imports.hpp"
#include "runtime/platform/paths.hpp"
#include "tests/support/system.hpp"

namespace noisec::test {

/// A script in `mod`, which is its only import folder, with other things around that.
class ImportFolders : public testing::Test {
protected:
    void SetUp() override {
        root = make_scratch_folder();
        write("mod/parts/a.noise", "import \"../b.noise\"\nlet v = b.v + 1");
        write("mod/b.noise", "param k = 10\nlet v = k");
        write("mod2/secret.noise", "let v = 99");
        options = {.name = at("mod/main.noise"), .import_folders = {at("mod")}};
    }
    void TearDown() override { std::filesystem::remove_all(root); }

    void write(const std::string& name, const std::string& bytes) const {
        std::filesystem::create_directories((root / name).parent_path());
        std::ofstream(root / name, std::ios::binary) << bytes;
    }
    [[nodiscard]] std::string at(const std::string& name) const { return path_text(root / name); }

    /// The module's `v`, or else why it was refused.
    [[nodiscard]] std::string outcome(const std::string& path) const {
        try {
            const Program program = compile("import \"" + path + "\" as m; m.v", options);
            return std::to_string(static_cast<int>(Engine().load(program).sample(0, 0)));
        } catch (const ScriptError& error) {
            return error.diagnostics().front().message;
        }
    }

    std::filesystem::path root;
    CompileOptions options;
};

}  // namespace noisec::test
