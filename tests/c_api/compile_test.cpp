#include <array>

#include "c_api/boundary.hpp"
#include "tests/c_api/handles.hpp"

namespace noisec::test {
namespace {

using c_api::constant;

static_assert(constant(Diagnostic::Severity::warning) == NOISEC_SEVERITY_WARNING);
static_assert(constant(Parameter::Kind::integer) == NOISEC_PARAMETER_INTEGER);
static_assert(constant(Parameter::Kind::boolean) == NOISEC_PARAMETER_BOOLEAN);
static_assert(constant(Parameter::Kind::image) == NOISEC_PARAMETER_IMAGE);
static_assert(constant(Parameter::Kind::volume) == NOISEC_PARAMETER_VOLUME);
static_assert(constant(ValueType::f32) == NOISEC_TYPE_F32);
static_assert(constant(ValueType::f64) == NOISEC_TYPE_F64);
static_assert(constant(ValueType::u8) == NOISEC_TYPE_U8);
static_assert(constant(ValueType::u16) == NOISEC_TYPE_U16);
static_assert(constant(ValueType::i32) == NOISEC_TYPE_I32);
static_assert(constant(ValueType::u32) == NOISEC_TYPE_U32);
static_assert(constant(Detail::Kind::interpolate) == NOISEC_DETAIL_INTERPOLATE);
static_assert(constant(Detail::Kind::over_cells) == NOISEC_DETAIL_OVER_CELLS);
static_assert(constant(Detail::Kind::surface) == NOISEC_DETAIL_SURFACE);
static_assert(constant(Detail::Kind::detail) == NOISEC_DETAIL_DETAIL);
static_assert(constant(Detail::Kind::warp) == NOISEC_DETAIL_WARP);
static_assert(constant(Detail::Kind::layer) == NOISEC_DETAIL_LAYER);
static_assert(constant(BuiltinArgument::Kind::value) == NOISEC_ARGUMENT_VALUE);
static_assert(constant(BuiltinArgument::Kind::number) == NOISEC_ARGUMENT_NUMBER);
static_assert(constant(BuiltinArgument::Kind::integer) == NOISEC_ARGUMENT_INTEGER);
static_assert(constant(BuiltinArgument::Kind::option) == NOISEC_ARGUMENT_OPTION);
static_assert(constant(Layout::points) == NOISEC_LAYOUT_POINTS);
static_assert(constant(Layout::single) == NOISEC_LAYOUT_SINGLE);

std::vector<Diagnostic> to_cpp(const noisec_diagnostics* diagnostics) {
    uint64_t count = 0;
    ok(noisec_diagnostics_count(diagnostics, &count));
    std::vector<Diagnostic> list;
    for (uint64_t i = 0; i < count; ++i) {
        auto one = sized<noisec_diagnostic>();
        ok(noisec_diagnostics_get(diagnostics, i, &one));
        list.push_back({static_cast<Diagnostic::Severity>(one.severity), one.file, one.line,
                        one.column, static_cast<int>(one.length), one.message, one.hint,
                        one.source_line});
        EXPECT_EQ(one.text, list.back().to_string());
    }
    return list;
}

float at_origin(const noisec_program* program) {
    return c_filled(c_load(program), c_grid(1, 1))[0];
}

TEST(Compile, ReportsErrorsAsData) {
    const std::string source = "let a = simplx()\noutput b = a + nothing";
    auto options = sized<noisec_compile_options>();
    options.name = "broken.noise";
    const std::vector<Diagnostic> expected = check(source, {.name = "broken.noise"});
    ASSERT_EQ(expected.size(), 2);

    CProgram program;
    CDiagnostics diagnostics;
    EXPECT_TRUE(fails(
        noisec_compile(source.data(), source.size(), &options, program.out(), diagnostics.out()),
        NOISEC_ERROR_SCRIPT, "broken.noise:1:9: error"));
    EXPECT_EQ(program, nullptr);
    EXPECT_EQ(to_cpp(diagnostics), expected);
    EXPECT_TRUE(fails(noisec_check(source.data(), source.size(), &options, diagnostics.out()),
                      NOISEC_ERROR_SCRIPT, "nothing"));
    EXPECT_EQ(to_cpp(diagnostics), expected);
}

TEST(Compile, ReportsWarnings) {
    const std::string source = "param unused = 1\noutput o = x";
    const std::vector<Diagnostic> expected = check(source);
    ASSERT_EQ(expected.size(), 1);
    CProgram program;
    CDiagnostics warnings;
    ok(noisec_compile(source.data(), source.size(), nullptr, program.out(), warnings.out()));
    EXPECT_EQ(to_cpp(warnings), expected);
    ok(noisec_program_warnings(program, warnings.out()));
    EXPECT_EQ(to_cpp(warnings), expected);
    ok(noisec_check(source.data(), source.size(), nullptr, warnings.out()));
    EXPECT_EQ(to_cpp(warnings), expected);
}

TEST(Compile, ReadsOnlyTheLengthGiven) {
    CProgram program;
    ok(noisec_compile("123 +", 2, nullptr, program.out(), nullptr));
    EXPECT_EQ(at_origin(program), 12);
}

TEST(Compile, FixesOutputsParametersAndDetail) {
    const std::array outputs{"hills", "depth"};
    const noisec_value fixed{"octaves", 7};
    auto options = sized<noisec_compile_options>();
    options.outputs = outputs.data();
    options.output_count = 2;
    options.fixed_parameters = &fixed;
    options.fixed_parameter_count = 1;
    options.fixed_lod = {NOISEC_LOD_SPACING, 0, 4, 0};
    const CProgram program = c_compile(terrain_script, &options);

    CBlob text;
    ok(noisec_program_dump_graph(program, nullptr, 2, text.out()));
    EXPECT_EQ(text_of(text), compile(terrain_script, {.outputs = {"hills"},
                                                      .fixed_parameters = {{"octaves", 7}},
                                                      .fixed_lod = Lod{.spacing = 4}})
                                 .dump_graph("", 2));

    uint64_t count = 0;
    ok(noisec_program_parameter_count(program, &count));
    EXPECT_EQ(count, 4);
    auto p = sized<noisec_parameter>();
    ok(noisec_program_parameter(program, 1, &p));
    EXPECT_STREQ(p.name, "octaves");
    EXPECT_EQ(std::tuple(p.kind, p.default_value, p.min, p.max, p.is_fixed),
              std::tuple(int{NOISEC_PARAMETER_INTEGER}, 7, 1, 8, 1));

    ok(noisec_program_output_count(program, &count));
    EXPECT_EQ(count, 2);
    auto output = sized<noisec_output>();
    ok(noisec_program_output(program, 1, &output));
    EXPECT_STREQ(output.name, "depth");
    EXPECT_EQ(std::pair(output.has_2d, output.has_3d), std::pair(0, 1));
}

void resolve(void* user_data, const char* path, const char* importer, noisec_import* request) {
    static_cast<std::string*>(user_data)->append(importer).append(" wants ").append(path) += ";";
    const std::string name = path;
    if (name == "outer") {
        std::string text = "import \"inner\" as inner\nlet answer = inner.half * 2";
        ok(noisec_import_provide(request, "outer.noise", text.data(), text.size()));
    } else if (name == "inner") {
        ok(noisec_import_provide(request, "inner.noise", "let half = 21", NOISEC_ZERO_TERMINATED));
    } else if (name == "refused") {
        ok(noisec_import_refuse(request, "not in this pack"));
    } else if (name == "botched") {
        noisec_import_provide(request, "botched", nullptr, 5);
    } else if (name == "thrown") {
        throw 5;
    }
}

TEST(Import, GoesThroughTheResolver) {
    std::string log;
    auto options = sized<noisec_compile_options>();
    options.resolver = resolve;
    options.user_data = &log;
    EXPECT_EQ(at_origin(c_compile("import \"outer\" as m\noutput o = m.answer", &options)), 42);
    EXPECT_EQ(log, "script wants outer;outer.noise wants inner;");

    const auto importing = [&](const std::string& path) {
        const std::string source = "import \"" + path + "\" as m";
        return noisec_check(source.data(), source.size(), &options, nullptr);
    };
    EXPECT_EQ(importing("inner"), NOISEC_OK);
    EXPECT_TRUE(fails(importing("refused"), NOISEC_ERROR_SCRIPT, "'refused': not in this pack"));
    EXPECT_TRUE(fails(importing("ignored"), NOISEC_ERROR_SCRIPT, "gave no answer"));
    EXPECT_TRUE(fails(importing("botched"), NOISEC_ERROR_SCRIPT, "'text' is null"));
    EXPECT_TRUE(fails(importing("thrown"), NOISEC_ERROR_INTERNAL, "unknown type"));
    options.resolver = [](void*, const char*, const char*, noisec_import*) {
        throw std::bad_alloc();
    };
    EXPECT_TRUE(fails(importing("inner"), NOISEC_ERROR_MEMORY, "out of memory"));
    options.resolver = nullptr;
    EXPECT_TRUE(fails(importing("inner"), NOISEC_ERROR_SCRIPT, "does not allow imports"));
}

TEST(Program, ExplainsAndBoundsAsCppDoes) {
    const CProgram program = c_compile(terrain_script);
    auto options = sized<noisec_fill_options>();
    options.lod = {NOISEC_LOD_SPACING, 0, 16, 0};
    const FillOptions same{.lod = Lod{.spacing = 16}};
    const Explanation expected = terrain().explain("density", 3, same);

    CExplanation explanation;
    ok(noisec_program_explain(program, "density", 3, &options, explanation.out()));
    auto work = sized<noisec_work>();
    ok(noisec_explanation_work(explanation, &work));
    EXPECT_EQ(work.source_evaluations, expected.source_evaluations);
    EXPECT_EQ(work.operations, expected.operations);
    uint64_t count = 0;
    ok(noisec_explanation_detail_count(explanation, &count));
    ASSERT_EQ(count, 1);
    auto d = sized<noisec_detail>();
    ok(noisec_explanation_detail(explanation, 0, &d));
    EXPECT_THAT((std::array<std::string, 3>{d.name, d.owner, d.file}),
                ::testing::ElementsAre("fbm", "hills", "script"));
    const Detail& e = expected.details[0];
    EXPECT_LT(e.active, e.total);
    EXPECT_EQ(std::tie(d.line, d.column, d.total, d.active),
              std::tie(e.line, e.column, e.total, e.active));

    noisec_range range{};
    ok(noisec_program_range(program, "height", 2, &options, &range));
    EXPECT_EQ(range.min, terrain().range("height", 2, same).min);
    EXPECT_EQ(range.max, terrain().range("height", 2, same).max);
    EXPECT_EQ(range.may_be_nan, 0);
    ok(noisec_program_range(c_compile("sqrt(x)"), nullptr, 2, nullptr, &range));
    EXPECT_EQ(range.may_be_nan, 1);
}

TEST(Program, SaysWhyAFractalIsNotPruned) {
    CExplanation explanation;
    ok(noisec_program_explain(c_compile("fbm(x) + fbm(value())"), nullptr, 2, nullptr,
                              explanation.out()));
    noisec_detail detail{};
    detail.struct_size = sizeof detail;
    ok(noisec_explanation_detail(explanation, 0, &detail));
    EXPECT_THAT(detail.note, ::testing::HasSubstr("not a bare source"));
    ok(noisec_explanation_detail(explanation, 1, &detail));
    EXPECT_STREQ(detail.note, "");

    // Without a size, it is the struct of the first release.
    detail = {};
    ok(noisec_explanation_detail(explanation, 0, &detail));
    EXPECT_EQ(detail.note, nullptr);
}

void expect_same(const noisec_argument& c, const BuiltinArgument& cpp) {
    EXPECT_EQ(c.name, cpp.name);
    EXPECT_EQ(c.summary, cpp.summary);
    EXPECT_EQ(std::tuple(c.kind, c.is_required == 1, c.is_named_only == 1, c.has_range == 1),
              std::tuple(constant(cpp.kind), cpp.required, cpp.named_only, cpp.range.has_value()));
    EXPECT_EQ(c.has_default == 1 ? std::optional(c.default_value) : std::nullopt,
              cpp.default_value);
    if (cpp.range) {
        EXPECT_EQ(std::pair(c.min, c.max), std::pair(cpp.range->min, cpp.range->max));
    }
    EXPECT_EQ(std::vector<std::string_view>(c.options, c.options + c.option_count), cpp.options);
}

void expect_row(uint64_t index, const Builtin& cpp) {
    auto c = sized<noisec_builtin>();
    ok(noisec_builtin_get(index, &c));
    EXPECT_EQ(c.name, cpp.name);
    EXPECT_EQ(c.group, cpp.group);
    EXPECT_EQ(c.summary, cpp.summary);
    ASSERT_EQ(c.argument_count, cpp.arguments.size());
    for (uint64_t i = 0; i < c.argument_count; ++i) {
        auto argument = sized<noisec_argument>();
        ok(noisec_builtin_argument(index, i, &argument));
        expect_same(argument, cpp.arguments[i]);
    }
}

TEST(Builtins, AreThoseOfCpp) {
    uint64_t count = 0;
    ok(noisec_builtin_count(&count));
    ASSERT_EQ(count, builtins().size());
    for (uint64_t i = 0; i < count; ++i) {
        expect_row(i, builtins()[i]);
    }
    expect_row(NOISEC_LAYER_SETTINGS, layer_settings());
}

}  // namespace
}  // namespace noisec::test
