// Files with a good checksum that break one rule each.
#include "runtime/graph/verify.hpp"

#include <functional>
#include <limits>

#include <gmock/gmock.h>

#include "runtime/graph/field_regions.hpp"
#include "runtime/kernels/source_spec.hpp"
#include "runtime/program/extract.hpp"
#include "runtime/program/program_file.hpp"
#include "tests/program/programs.hpp"

namespace noisec::test {
namespace {

using testing::HasSubstr;

/// A program that is written node by node, with no builder to fold or refuse anything.
class Forgery : public testing::Test {
protected:
    NodeId add(Op op, Type type, Bits immediate = 0, std::vector<NodeId> operands = {}) {
        forged.nodes.push_back({op, type, immediate, std::move(operands)});
        return static_cast<NodeId>(forged.nodes.size() - 1);
    }
    NodeId integer(i32 value) { return add(Op::constant, Type::i32, to_bits(value)); }
    NodeId carried(Bits level, NodeId initial, Bits slot = 0) {
        return add(Op::carried, forged[initial].type, slot * max_loop_depth + level, {initial});
    }
    /// The last value of a loop with one slot.
    NodeId loop(NodeId count, NodeId slot, NodeId next) {
        const NodeId whole = add(Op::loop, Type::i32, forged[slot].immediate, {count, slot, next});
        return add(Op::result, forged[slot].type, 0, {whole});
    }
    NodeId source(NodeId zoom, SourceSpec spec = {}) {
        const NodeId seed = add(Op::constant, Type::u32);
        const NodeId jitter = add(Op::constant, Type::f32);
        return add(Op::source, Type::f32, spec.pack(),
                   {x, x, zero, zoom, seed, seed, seed, jitter, zero, zero, zero});
    }

    /// What `load` says to the nodes so far, with `root` as the output. Then it starts afresh.
    std::string verdict(std::optional<NodeId> root = std::nullopt) {
        ProgramData program;
        program.graph = forged;
        program.outputs = {{"result", true, false}};
        program.roots.emplace_back()[0].node = root.value_or(output);
        forged.nodes.resize(output + 1);
        return refusal(seal(write_body(program)));
    }
    std::string verdict_on(NodeId /*last*/) { return verdict(); }

    Graph forged;
    NodeId x = add(Op::coordinate, Type::f64);
    NodeId zero = add(Op::constant, Type::f64);
    NodeId output = add(Op::convert, Type::f32, 0, {x});
};

const std::string loaded = "it was loaded";

TEST_F(Forgery, NodesMustBeWellFormed) {
    EXPECT_EQ(verdict(), loaded);
    const std::vector<std::pair<Node, std::string>> cases{
        {{Op::negate, Type::f64, 0, {3}},
         "node 3 (negate) has an operand that does not come before"},
        {{Op::add, Type::f64, 0, {x}}, "wrong number of operands"},
        {{Op::add, Type::f64, 0, {}}, "wrong number of operands"},
        {{Op::add, Type::f64, 0, {x, output}}, "operand of the wrong type"},
        {{Op::bit_and, Type::f64, 0, {x, x}}, "operand of the wrong type"},
        {{Op::less, Type::f64, 0, {x, x}}, "has the wrong type"},
        {{Op::add, Type::f64, 1, {x, x}}, "takes no immediate"},
        {{Op::constant, Type::boolean, 2}, "no value of its type"},
        {{Op::constant, Type::f32, 0xffc00000}, "no value of its type"},
        {{Op::coordinate, Type::f64, 3}, "names no axis"},
        {{Op::input, Type::f64, input_slot::first_parameter}, "names no input"},
        {{Op::input, Type::f64, input_slot::seed_low}, "has the wrong type"},
        {{Op::index, Type::i32, 32}, "nested too deeply"},
        {{Op::lookup, Type::f32, 0, {x}}, "names no table"},
        {{Op::result, Type::f64, 0, {x}}, "neither a source nor a loop"},
    };
    for (const auto& [node, reason] : cases) {
        forged.nodes.push_back(node);
        EXPECT_THAT(verdict(), HasSubstr(reason));
    }
}

TEST_F(Forgery, ARegionHasOnlyTheDerivativesOfItsOwnValuesAndWeights) {
    const auto verdict_of = [&](const FieldRegion& region, std::size_t values, Bits result = 0) {
        const NodeId whole =
            add(Op::interpolate, Type::f64, region.pack(), std::vector(4 + values, zero));
        return verdict_on(add(Op::result, Type::f64, result, {whole}));
    };
    // Two values, their slopes along x and y, and one mixed derivative.
    const FieldRegion curved{.dims = 2, .axes = 3, .sloped = 2, .curved = 1};
    EXPECT_EQ(verdict_of(curved, 2, 6), loaded);
    EXPECT_THAT(verdict_of(curved, 2, 7), HasSubstr("names no value"));
    EXPECT_THAT(verdict_of(curved, 1), HasSubstr("wrong number of operands"));
    EXPECT_EQ(verdict_of(curved, 250), loaded);
    EXPECT_THAT(verdict_of(curved, 251), HasSubstr("too many results"));
    for (const FieldRegion& region : {FieldRegion{.dims = 2, .axes = 3, .sloped = 1, .curved = 2},
                                      FieldRegion{.dims = 2, .axes = 0, .sloped = 1},
                                      FieldRegion{.dims = 2, .axes = 3, .leaders = 1}}) {
        EXPECT_THAT(verdict_of(region, 2), HasSubstr("settings that it cannot have"));
    }
}

TEST_F(Forgery, TablesMustHoldValues) {
    forged.tables = {{Type::f32, {}}};
    EXPECT_THAT(verdict(), HasSubstr("a table is empty"));
    forged.tables = {{Type::i32, {Bits{1} << 32}}};
    EXPECT_THAT(verdict(), HasSubstr("no value of its type"));
}

TEST_F(Forgery, SourcesMustBeOnesThatExist) {
    EXPECT_EQ(verdict(add(Op::result, Type::f32, 0, {source(zero)})), loaded);
    EXPECT_THAT(verdict(source(zero)), HasSubstr("an output is not an f32"));
    EXPECT_THAT(verdict(add(Op::abs, Type::f32, 0, {source(zero)})), HasSubstr("through 'result'"));
    EXPECT_THAT(verdict(add(Op::result, Type::f32, 1, {source(zero)})),
                HasSubstr("names no value"));
    for (const SourceSpec spec :
         {SourceSpec{.dims = 5},
          {Kernel::simplex_smooth, 4},
          {.tiled_axes = 4},
          {.poisson = true},
          {.derivatives = SourceSpec::along(2)},
          {.kernel = Kernel::white, .derivatives = SourceSpec::with_gradient}}) {
        EXPECT_THAT(verdict_on(source(zero, spec)), HasSubstr("settings that its kernel does not"));
    }
    EXPECT_THAT(verdict_on(source(zero, {.dims = 4})), HasSubstr("wrong number of operands"));
}

TEST_F(Forgery, UniformOperandsMayNotVary) {
    const auto varies = HasSubstr("may not vary with position");
    EXPECT_THAT(verdict_on(source(x)), varies);

    const NodeId count =
        add(Op::min, Type::i32, 0, {add(Op::convert, Type::i32, 0, {x}), integer(4)});
    const NodeId sum = carried(0, output);
    EXPECT_THAT(verdict(loop(count, sum, sum)), varies);

    // It starts out uniform, and varies only from the second round on.
    const NodeId zoom = carried(0, zero);
    const NodeId value = add(Op::result, Type::f32, 0, {source(zoom)});
    EXPECT_THAT(verdict_on(loop(integer(2), zoom, add(Op::convert, Type::f64, 0, {value}))),
                varies);
}

TEST_F(Forgery, RoundsMustBeBounded) {
    const auto with_count = [&](NodeId count) {
        const NodeId sum = carried(0, output);
        return verdict(loop(count, sum, add(Op::add, Type::f32, 0, {sum, sum})));
    };
    const auto from_seed = [&] {
        return add(Op::convert, Type::i32, 0, {add(Op::input, Type::u32)});
    };
    const auto clamped = [&] { return add(Op::min, Type::i32, 0, {from_seed(), integer(32)}); };
    const auto unbounded = HasSubstr("may run more than 32 rounds");
    EXPECT_EQ(with_count(integer(32)), loaded);
    EXPECT_EQ(with_count(clamped()), loaded);
    EXPECT_THAT(with_count(integer(33)), unbounded);
    EXPECT_THAT(with_count(from_seed()), unbounded);
    // The least i32 wraps to the greatest.
    EXPECT_THAT(with_count(add(Op::subtract, Type::i32, 0, {clamped(), integer(1)})), unbounded);
    EXPECT_THAT(verdict(add(Op::geometric_sum, Type::f32, 0, {output, from_seed()})), unbounded);
    EXPECT_THAT(verdict_on(add(Op::kept_octaves, Type::i32, 0, {x, x, from_seed()})), unbounded);
}

TEST_F(Forgery, LoopsMustNest) {
    EXPECT_THAT(verdict(carried(0, output)), HasSubstr("outside of all loops"));
    EXPECT_THAT(verdict_on(carried(0, carried(0, x))), HasSubstr("starts from a value within"));
    EXPECT_THAT(verdict_on(loop(add(Op::index, Type::i32), carried(0, x), x)),
                HasSubstr("counted by a value within"));
    EXPECT_THAT(verdict_on(loop(integer(2), x, x)), HasSubstr("not the carried one"));
    EXPECT_THAT(verdict_on(loop(integer(2), carried(0, x), carried(1, x))),
                HasSubstr("from within a deeper loop"));
    EXPECT_THAT(verdict_on(loop(integer(2), carried(0, x), carried(0, x, 1))),
                HasSubstr("on to another"));
    const NodeId stray = add(Op::abs, Type::f64, 0, {carried(0, zero)});
    EXPECT_THAT(verdict_on(loop(integer(2), carried(0, x), stray)),
                HasSubstr("another loop carries"));
}

TEST_F(Forgery, SizeAndWorkHaveLimits) {
    // Each level has `width` loops of `rounds` rounds, which all hold the whole of the next level.
    const auto nest = [&](Bits depth, int width, i32 rounds) {
        NodeId body = add(Op::index, Type::i32, depth - 1);
        for (Bits level = depth; level-- > 0;) {
            NodeId sum = level == 0 ? integer(0) : add(Op::index, Type::i32, level - 1);
            for (int i = 0; i < width; ++i) {
                sum = loop(integer(rounds), carried(level, sum), body);
            }
            body = sum;
        }
        return verdict(add(Op::convert, Type::f32, 0, {body}));
    };
    EXPECT_EQ(nest(32, 1, 1), loaded);
    EXPECT_THAT(nest(32, 2, 1), HasSubstr("past the limit program_size"));
    EXPECT_THAT(nest(5, 1, 32), HasSubstr("past the limit sample_cost"));

    forged.nodes.resize(static_cast<std::size_t>(Limits().program_size) + 1);
    EXPECT_THAT(verdict(), HasSubstr("past the limit program_size"));
}

TEST(Verifier, ChecksAllThatSurroundsTheGraph) {
    const Program program = compile(small_script());
    const NodeId none = std::numeric_limits<NodeId>::max();
    const std::vector<std::pair<std::function<void(ProgramData&)>, std::string>> cases{
        {[](auto& p) { p.parameters[0].name = "a*/b"; }, "parameter's name"},
        {[](auto& p) { p.parameters[0].name = p.parameters[1].name; }, "have one name"},
        {[](auto& p) { p.parameters[0].min = NAN; }, "range is empty"},
        {[](auto& p) { p.parameters[0].default_value = 2.5; }, "a whole number"},
        {[](auto& p) { p.outputs.clear(); }, "it has no output"},
        {[](auto& p) { p.outputs[0].name = ""; }, "output's name"},
        {[](auto& p) { p.roots[1][1].node.reset(); }, "neither 2D nor 3D"},
        {[](auto& p) { p.roots[1][0] = p.roots[1][1]; }, "a 2D output reads z"},
        {[&](auto& p) { p.roots[0][0].node = none; }, "an output is not an f32"},
        {[&](auto& p) { p.requirements[0].node = none; }, "a requirement names no value"},
        {[](auto& p) { p.requirements[0].node = p.sites[0].value; }, "more than arithmetic"},
        {[](auto& p) { p.requirements[0].max = -1; }, "but the parameters make it"},
        {[&](auto& p) { p.sites[0].value = none; }, "a detail names no value"},
        {[](auto& p) { p.sites[0].total = p.sites[0].value; }, "a detail's count"},
        {[](auto& p) { p.fixed_lod = Lod{-1}; }, "spacing must be finite and at least 0"},
    };
    for (const auto& [alter, reason] : cases) {
        ProgramData data = extract(*program.data(), {});
        alter(data);
        EXPECT_THAT(refusal(seal(write_body(data))), HasSubstr(reason));
    }
}

}  // namespace
}  // namespace noisec::test
