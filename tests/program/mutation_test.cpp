// Files that are changed at random and given a good checksum: each is refused, or works.
// NOISEC_MUTANTS multiplies the number of them, and NOISEC_MUTATION_SEED picks others.
#include <cstdlib>
#include <limits>
#include <random>

#include "runtime/program/extract.hpp"
#include "runtime/program/file_numbers.hpp"
#include "runtime/program/program_file.hpp"
#include "tests/program/programs.hpp"
#include "tests/support/backends.hpp"

namespace noisec::test {
namespace {

std::uint64_t setting(const char* name) {
    const char* const text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
    return text == nullptr ? 1 : std::stoull(text);
}

class Mutator {
public:
    explicit Mutator(std::uint64_t stream)
        : random_(setting("NOISEC_MUTATION_SEED") * 4 + stream) {}

    /// One output of one script, with some of its bytes changed.
    Bytes with_bytes_changed() {
        Bytes body = write_body(original());
        for (std::size_t edits = 1 + below(3); edits > 0; --edits) {
            const auto at = body.begin() + static_cast<std::ptrdiff_t>(below(body.size()));
            switch (below(8)) {
                case 0: body.erase(at); break;
                case 1: body.insert(at, static_cast<std::byte>(random_())); break;
                case 2: *at = std::byte{0xff}; break;
                case 3: *at = static_cast<std::byte>(below(48)); break;
                default: *at ^= static_cast<std::byte>(1U << below(8));
            }
        }
        return seal(body);
    }

    /// Likewise, with changes that keep the types right, and so get further.
    Bytes with_nodes_changed() {
        ProgramData program = original();
        for (std::size_t edits = 1 + below(4); edits > 0; --edits) {
            change_a_node(program.graph);
        }
        return seal(write_body(program));
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    template <class Items>
    auto& any_of(Items& items) {
        return items[below(items.size())];
    }

    /// Half of the time it has loops, where most can go wrong.
    ProgramData original() {
        const bool needs_loops = below(2) == 0;
        while (true) {
            const ProgramData& whole = *any_of(programs_).program.data();
            ProgramData part = extract(whole, {&any_of(whole.outputs).name, 1});
            const std::vector<Node>& nodes = part.graph.nodes;
            if (nodes.size() < 600 &&
                (!needs_loops || std::ranges::count(nodes, Op::loop, &Node::op) > 0)) {
                return part;
            }
        }
    }

    void change_a_source(Node& node) {
        SourceSpec spec = SourceSpec::unpack(node.immediate);
        switch (below(4)) {
            case 0:
                spec.derivatives = static_cast<std::uint8_t>(below(SourceSpec::along(5)));
                break;
            case 1: change_dims(node, spec, static_cast<std::uint8_t>(2 + below(3))); break;
            default:
                spec.kernel = any_of(file_numbers::kernels.entries).second;
                spec.tiled_axes = static_cast<std::uint8_t>(below(1U << spec.dims));
        }
        node.immediate = spec.pack();
    }

    /// A fourth axis has operands of its own, which copy those of the first.
    static void change_dims(Node& node, SourceSpec& spec, std::uint8_t dims) {
        const SourceOperands old = spec.operands();
        const SourceOperands at(dims);
        std::vector<NodeId> operands(at.count);
        std::copy(&node.operands[old.zoom], &node.operands[old.periods], &operands[at.zoom]);
        for (std::size_t axis = 0; axis < at.axes; ++axis) {
            operands[at.position + axis] = node.operands[old.position + axis % old.axes];
            operands[at.periods + axis] = node.operands[old.periods + axis % old.axes];
        }
        node.operands = operands;
        spec.dims = dims;
    }

    void change_a_node(Graph& graph) {
        const std::size_t id = below(graph.nodes.size());
        Node& node = graph.nodes[id];
        if (node.op == Op::constant) {
            constexpr f64 infinity = std::numeric_limits<f64>::infinity();
            constexpr std::array<f64, 12> awkward{
                0,      -0.0,  1,     -1,     32,       33,
                0x1p31, -1e38, 1e300, 1e-310, infinity, std::numeric_limits<f64>::quiet_NaN()};
            node.immediate =
                evaluate(Op::convert, node.type, Type::f64, std::array{to_bits(any_of(awkward))});
        } else if (node.op == Op::source && below(2) == 0) {
            change_a_source(node);
        } else if (is_pointwise(node.op) && below(6) == 0) {
            const Op other = any_of(file_numbers::operations.entries).second;
            node.op = is_pointwise(other) ? other : node.op;
        } else if (node.operands.empty() ||
                   (node.op != Op::source && !is_pointwise(node.op) && below(4) == 0)) {
            node.immediate = below(3);
        } else {
            NodeId& operand = any_of(node.operands);
            const Type type = graph[operand].type;
            do {
                operand = static_cast<NodeId>(below(id));
            } while (graph[operand].type != type);
        }
    }

    std::mt19937_64 random_;
    std::vector<NamedProgram> programs_ = all_programs();
};

template <std::size_t Dims>
void exercise(const Program& program, const Grid<Dims>& grid, BackendKind rival) {
    FillOptions options{.seed = 11, .threads = 1};
    // Loading checks the requirements without a level of detail, which a mutant may make them read.
    if (!program.fixed_lod() && program.data()->requirements.empty() &&
        program.data()->graph.nodes.size() % 2 == 0) {
        options.lod = Lod{.spacing = 6, .cull_layers = true};
    }
    static_cast<void>(program.explain("", Dims, options));
    static_cast<void>(program.range("", Dims, options));
    static_cast<void>(program.dump_graph("", Dims));
    if (!program.outputs().front().is_scatter) {
        static_cast<void>(
            engine().load(program, {.backend = BackendKind::scalar}).range(grid, options));
    }
    EXPECT_TRUE(same_bits(results_of(program, "", BackendKind::scalar, grid, options),
                          results_of(program, "", rival, grid, options)))
        << program.dump_graph("", Dims);
}

/// Returns whether the file was loaded. Nothing but `load` may throw, and that only an Error.
bool try_out(const Bytes& file, BackendKind rival) {
    std::optional<Program> program;
    try {
        program = Program::load(file);
    } catch (const Error&) {
        return false;
    }
    EXPECT_EQ(Program::load(program->save()).fingerprint(), program->fingerprint());
    if (program->outputs()[0].has_2d) {
        exercise(*program, Grid2{.size = {9, 2}, .origin = {-3, 50}, .step = {1.5, 7}}, rival);
    }
    if (program->outputs()[0].has_3d) {
        exercise(*program, Grid3{.size = {3, 2, 2}, .origin = {-3, 50, 1}}, rival);
    }
    return true;
}

/// Goes on until `wanted` mutants have been loaded and run.
void run_mutants(std::uint64_t stream, Bytes (Mutator::*mutant)(), std::uint64_t wanted,
                 BackendKind rival) {
    wanted *= setting("NOISEC_MUTANTS");
    Mutator mutator(stream);
    std::uint64_t loaded = 0;
    std::uint64_t tried = 0;
    for (; loaded < wanted && !testing::Test::HasFailure(); ++tried) {
        SCOPED_TRACE("mutant " + std::to_string(tried));
        ASSERT_LT(tried, 100 * wanted) << "too few mutants are loaded";
        loaded += try_out((mutator.*mutant)(), rival) ? 1U : 0U;
    }
    EXPECT_GT(tried, loaded) << "no mutant was refused";
    testing::Test::RecordProperty("tried", std::to_string(tried));
}

TEST(Mutants, OfBytesAreRefusedOrRun) {
    run_mutants(0, &Mutator::with_bytes_changed, 300, BackendKind::simd);
}

TEST(Mutants, OfNodesAreRefusedOrRun) {
    run_mutants(1, &Mutator::with_nodes_changed, 700, BackendKind::simd);
}

#if NOISEC_JIT
TEST(Mutants, OfNodesAreRefusedOrCompiled) {
    run_mutants(2, &Mutator::with_nodes_changed, 20, BackendKind::jit);
}
#endif

}  // namespace
}  // namespace noisec::test
