#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/inputs/import_folders_fixture.hpp"

namespace noisec::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class ImportLinks : public ImportFolders {
protected:
    void link(const std::string& name, const fs::path& target) const {
        fs::create_symlink(target, root / name);
    }
};

TEST_F(ImportLinks, AreFollowedWithinTheFolders) {
    link("mod/near", "parts");
    link("mod/far.noise", root / "mod/parts/a.noise");
    EXPECT_EQ(outcome("near/a.noise"), "11");
    EXPECT_EQ(outcome("far.noise"), "11");
}

TEST_F(ImportLinks, MakeNoSecondModule) {
    link("mod/c.noise", "b.noise");
    const char* const script = R"(import "b.noise" import "c.noise" import "parts/a.noise"; a.v)";
    EXPECT_EQ(compile(script, options).parameters().size(), 1U);
}

TEST_F(ImportLinks, AreNoWayOut) {
    link("mod/link.noise", "../mod2/secret.noise");
    link("mod/absolute.noise", root / "mod2/secret.noise");
    link("mod/up", "..");
    for (const std::string path :
         {"link.noise", "absolute.noise", "up/mod2/secret.noise", "none/../up/mod2/secret.noise"}) {
        EXPECT_THAT(outcome(path), HasSubstr("it is outside the import folders")) << path;
    }
}

TEST_F(ImportLinks, WhatExistsOutsideChangesNoOutcome) {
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

TEST_F(ImportLinks, TheHostMayAddAFolderThroughOne) {
    link("shared", "mod2");
    options.import_folders.push_back(root / "shared/");
    EXPECT_EQ(outcome("../shared/secret.noise"), "99");
    EXPECT_EQ(outcome("../mod2/secret.noise"), "99");
}

TEST_F(ImportLinks, PipesAndCirclesAreRefused) {
    ASSERT_EQ(::mkfifo((root / "mod/pipe").c_str(), 0600), 0);
    EXPECT_THAT(outcome("pipe"), HasSubstr("not a regular file"));
    link("mod/loop", "loop");
    EXPECT_THAT(outcome("loop"), HasSubstr("links that go in a circle"));
}

}  // namespace
}  // namespace noisec::test
