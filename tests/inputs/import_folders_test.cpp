

#include <gmock/gmock.h>

#include "noisec/noisec.h"
#include "tests/inputs/import_folders_fixture.hpp"
#include "tests/support/utf16.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST_F(ImportFolders, PathsStartAtTheImporter) {
    for (const std::string path :
         {"parts/a.noise", "./parts//a.noise", "parts\\a.noise", "../mod/parts/a.noise"}) {
        EXPECT_EQ(outcome(path), "11") << path;
    }
    EXPECT_EQ(outcome(at("mod/b.noise")), "10");
    EXPECT_THAT(outcome("a.noise"), HasSubstr("there is no such file"));
}

TEST_F(ImportFolders, AllPathsToAFileAreOneModule) {
    const char* const script =
        R"(import "b.noise" import "./b.noise" as c import "parts/a.noise"; a.v)";
    EXPECT_EQ(compile(script, options).parameters().size(), 1U);
}

TEST_F(ImportFolders, ThereIsNoWayOut) {
    for (const std::string path :
         {"../mod2/secret.noise", "..\\mod2\\secret.noise", "parts/../../mod2/secret.noise",

          "..", "/"}) {
        EXPECT_THAT(outcome(path), HasSubstr("it is outside the import folders")) << path;
    }
    EXPECT_THAT(outcome(at("mod2/secret.noise")), HasSubstr("outside the import folders"));
    EXPECT_THAT(outcome(std::string("b.noise") + '\0' + "x"), HasSubstr("zero byte"));
}

TEST_F(ImportFolders, TheHostMayAddOne) {
    options.import_folders.push_back(at("mod2/"));
    EXPECT_EQ(outcome("../mod2/secret.noise"), "99");
    // Not the current folder, which a setting that was left empty would otherwise open.
    options.import_folders = {""};
    EXPECT_THAT(outcome("b.noise"), HasSubstr("cannot open the folder ''"));
}

TEST_F(ImportFolders, OnlyRegularFilesWithinTheLimitAreRead) {
    EXPECT_THAT(outcome("parts"), HasSubstr("it is a folder"));

    EXPECT_THAT(outcome(std::string(5000, 'a')), HasSubstr("more than 4096 bytes"));

    write("mod/huge", "");
    fs::resize_file(root / "mod/huge", std::uintmax_t{1} << 33);
    EXPECT_THAT(outcome("huge"),
                HasSubstr("8589934592 bytes, which is past the limit source_bytes"));
}

TEST_F(ImportFolders, NoSpellingOfWindowsReachesADeviceOrAnotherPlace) {
    for (const std::string path :
         {"\xff.noise", "NUL", "CON", "parts/COM1", "aux.noise", "//./CON", "//host/share/a.noise",
          "C:../mod2/secret.noise", ".. /mod2/secret.noise", ".../mod2/secret.noise"}) {
        EXPECT_THAT(outcome(path), HasSubstr("cannot import")) << path;
    }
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
    EXPECT_EQ(taken(name), at("mod/b.noise"));
    EXPECT_EQ(taken(text), "param k = 10\nlet v = k");
    EXPECT_EQ(noisec_read_import("../mod2/secret.noise", given.name, &given, &name, &text),
              NOISEC_ERROR_ARGUMENT);
    EXPECT_THAT(noisec_last_error(), HasSubstr("outside the import folders"));
    EXPECT_TRUE(name == nullptr && text == nullptr);
    EXPECT_EQ(noisec_read_import("b.noise", given.name, &given, nullptr, &text), NOISEC_ERROR_NULL);
}

}  // namespace
}  // namespace noisec::test
