#include "tests/cli/cli_fixture.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <png.h>

namespace noisec::test {

namespace fs = std::filesystem;

void CliTest::SetUp() {
    root_ = make_scratch_folder();
    fs::create_directory(path(""));
}

void CliTest::TearDown() {
    fs::remove_all(root_);
}

Process CliTest::start(const Arguments& arguments, const Launch& launch) const {
    write("../in", launch.input);
    write("../out", "");
    write("../err", "");
    return spawn(joined({fs::absolute(NOISEC_BINARY).string()}, arguments), launch);
}

Outcome CliTest::run(const Arguments& arguments, const Launch& launch) const {
    return finish(start(arguments, launch));
}

std::string CliTest::succeed(const Arguments& arguments, const Launch& launch) const {
    const Outcome outcome = run(arguments, launch);
    EXPECT_EQ(outcome.status, 0) << ::testing::PrintToString(arguments);
    EXPECT_EQ(outcome.err, "") << ::testing::PrintToString(arguments);
    return outcome.out;
}

::testing::AssertionResult CliTest::fails(int status, const std::string& cause,
                                          const Arguments& arguments, const Launch& launch) const {
    const Outcome outcome = run(arguments, launch);
    if (outcome.status == status && outcome.err.find(cause) != std::string::npos &&
        outcome.out.empty()) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure()
           << ::testing::PrintToString(arguments) << " should exit with " << status << " and say \""
           << cause << "\", but exited with " << outcome.status << " and said:\n"
           << outcome.err << outcome.out;
}

fs::path CliTest::path(const std::string& name) const {
    return root_ / "folder" / name;
}

void CliTest::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string CliTest::read(const std::string& name) const {
    const std::ifstream file(path(name), std::ios::binary);
    if (!file) {
        throw std::runtime_error("there is no file " + name);
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::vector<float> CliTest::read_floats(const std::string& name) const {
    const std::string bytes = read(name);
    EXPECT_EQ(bytes.size() % sizeof(float), 0U);
    std::vector<float> values(bytes.size() / sizeof(float));
    std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
    return values;
}

Image CliTest::read_image(const std::string& name) const {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(&png, path(name).string().c_str()) == 0) {
        throw std::runtime_error(name + ": " + png.message);
    }
    EXPECT_EQ(png.format, PNG_FORMAT_GRAY);
    png.format = PNG_FORMAT_GRAY;
    Image image{png.width, png.height, {}};
    image.greys.resize(image.width * image.height);
    EXPECT_NE(png_image_finish_read(&png, nullptr, image.greys.data(), 0, nullptr), 0);
    return image;
}

std::vector<std::string> CliTest::files() const {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(path(""))) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return names;
}

Arguments joined(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace noisec::test
