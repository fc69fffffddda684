#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "noisec/engine.hpp"
#include "noisec/imports.hpp"
#include "noisec/noisec.h"
#include "tests/support/utf16.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

/// A script in `mod`, which is its only import folder, with other things around that.
class ImportFolders : public testing::Test {
protected:
    void SetUp() override {
        std::string name = fs::canonical(fs::temp_directory_path()) / "noisec-imports-XXXXXX";
        ASSERT_NE(::mkdtemp(name.data()), nullptr);
        root = name;
        write("mod/parts/a.noise", "import \"../b.noise\"\nlet v = b.v + 1");
        write("mod/b.noise", "param k = 10\nlet v = k");
        write("mod2/secret.noise", "let v = 99");
        options = {.name = root / "mod/main.noise", .import_folders = {root / "mod"}};
    }
    void TearDown() override { fs::remove_all(root); }

    void write(const std::string& name, const std::string& bytes) const {
        fs::create_directories((root / name).parent_path());
        std::ofstream(root / name, std::ios::binary) << bytes;
    }
    void link(const std::string& name, const fs::path& target) const {
        fs::create_symlink(target, root / name);
    }

    /// The module's `v`, or else why it was refused.
    [[nodiscard]] std::string outcome(const std::string& path) const {
        try {
            const Program program = compile("import \"" + path + "\" as m; m.v", options);
            return std::to_string(static_cast<int>(Engine().load(program).sample(0, 0)));
        } catch (const ScriptError& error) {
            return error.diagnostics().front().message;
        }
    }

    fs::path root;
    CompileOptions options;
};

TEST_F(ImportFolders, PathsStartAtTheImporter) {
    link("mod/near", "parts");
    link("mod/far.noise", root / "mod/parts/a.noise");
    for (const std::string path : {"parts/a.noise", "./parts//a.noise", "parts\\a.noise",
                                   "../mod/parts/a.noise", "near/a.noise", "far.noise"}) {
        EXPECT_EQ(outcome(path), "11") << path;
    }
    EXPECT_EQ(outcome(root / "mod/b.noise"), "10");
    EXPECT_THAT(outcome("a.noise"), HasSubstr("there is no such file"));
}

TEST_F(ImportFolders, AllPathsToAFileAreOneModule) {
    link("mod/c.noise", "b.noise");
    const char* const script = R"(import "b.noise" import "c.noise" import "parts/a.noise"; a.v)";
    EXPECT_EQ(compile(script, options).parameters().size(), 1U);
}

TEST_F(ImportFolders, ThereIsNoWayOut) {
    link("mod/link.noise", "../mod2/secret.noise");
    link("mod/absolute.noise", root / "mod2/secret.noise");
    link("mod/up", "..");
    for (const std::string path :
         {"../mod2/secret.noise", "..\\mod2\\secret.noise", "parts/../../mod2/secret.noise",
          "link.noise", "absolute.noise", "up/mod2/secret.noise", "none/../up/mod2/secret.noise",
          "..", "/"}) {
        EXPECT_THAT(outcome(path), HasSubstr("it is outside the import folders")) << path;
    }
    EXPECT_THAT(outcome(root / "mod2/secret.noise"), HasSubstr("outside the import folders"));
    EXPECT_THAT(outcome(std::string("b.noise") + '\0' + "x"), HasSubstr("zero byte"));
}

TEST_F(ImportFolders, WhatExistsOutsideChangesNoOutcome) {
    link("mod/out.noise", "../maybe/b.noise");
    link("mod/around.noise", "../maybe/../mod/b.noise");
    const auto outcomes = [&] {
        return std::vector{outcome("../maybe"), outcome("../maybe/b.noise"), outcome("out.noise"),
                           outcome("../maybe/../mod/b.noise"), outcome("around.noise")};
    };
    const std::vector<std::string> without = outcomes();
    write("maybe/b.noise", "let v = 1");
    EXPECT_EQ(outcomes(), without);
    for (const char* const target : {"mod", "mod/parts", "maybe", "mod/b.noise"}) {
        fs::remove_all(root / "maybe");
        link("maybe", target);
        EXPECT_EQ(outcomes(), without) << target;
    }
}

TEST_F(ImportFolders, TheHostMayAddOneEvenThroughALink) {
    link("shared", "mod2");
    options.import_folders.push_back(root / "shared/");
    EXPECT_EQ(outcome("../shared/secret.noise"), "99");
    EXPECT_EQ(outcome("../mod2/secret.noise"), "99");
    // Not the current folder, which a setting that was left empty would otherwise open.
    options.import_folders = {""};
    EXPECT_THAT(outcome("b.noise"), HasSubstr("cannot open the folder ''"));
}

TEST_F(ImportFolders, OnlyRegularFilesWithinTheLimitAreRead) {
    ASSERT_EQ(::mkfifo((root / "mod/pipe").c_str(), 0600), 0);
    EXPECT_THAT(outcome("pipe"), HasSubstr("not a regular file"));
    EXPECT_THAT(outcome("parts"), HasSubstr("it is a folder"));
    link("mod/loop", "loop");
    EXPECT_THAT(outcome("loop"), HasSubstr("links that go in a circle"));
    EXPECT_THAT(outcome(std::string(5000, 'a')), HasSubstr("more than 4096 bytes"));

    write("mod/huge", "");
    fs::resize_file(root / "mod/huge", std::uintmax_t{1} << 33);
    EXPECT_THAT(outcome("huge"),
                HasSubstr("8589934592 bytes, which is past the limit source_bytes"));
}

TEST_F(ImportFolders, AResolverTakesTheirPlaceAndMayFallBackOnThem) {
    write("mod/b.noise", utf16_file(u"let v = 7"));
    std::vector<std::string> texts;
    options.resolver = [&](std::string_view path, std::string_view importer) {
        ImportedScript found = read_import(path == "seven" ? "b.noise" : path, importer, options);
        texts.push_back(found.text);
        return found;
    };
    EXPECT_EQ(outcome("seven"), "7");
    EXPECT_THAT(texts, testing::ElementsAre("let v = 7"));
}

TEST_F(ImportFolders, ServeTheCApi) {
    const char* const folder = options.import_folders[0].c_str();
    noisec_compile_options given{};
    given.struct_size = sizeof given;
    given.name = options.name.c_str();
    given.import_folders = &folder;
    given.import_folder_count = 1;
    EXPECT_EQ(noisec_check("import \"b.noise\"", NOISEC_ZERO_TERMINATED, &given, nullptr),
              NOISEC_OK);

    const auto taken = [](noisec_blob* blob) {
        const char* data = "";
        noisec_blob_data(blob, &data, nullptr);
        std::string text = data;
        noisec_blob_destroy(blob);
        return text;
    };
    noisec_blob* name = nullptr;
    noisec_blob* text = nullptr;
    ASSERT_EQ(noisec_read_import("./b.noise", given.name, &given, &name, &text), NOISEC_OK);
    EXPECT_EQ(taken(name), root / "mod/b.noise");
    EXPECT_EQ(taken(text), "param k = 10\nlet v = k");
    EXPECT_EQ(noisec_read_import("../mod2/secret.noise", given.name, &given, &name, &text),
              NOISEC_ERROR_ARGUMENT);
    EXPECT_THAT(noisec_last_error(), HasSubstr("outside the import folders"));
    EXPECT_TRUE(name == nullptr && text == nullptr);
    EXPECT_EQ(noisec_read_import("b.noise", given.name, &given, nullptr, &text), NOISEC_ERROR_NULL);
}

}  // namespace
}  // namespace noisec::test
