#pragma once

#include <vector>

#include "compiler/schedule/traversal.hpp"
#include "compiler/schedule/traversals/path_counters.hpp"
#include "compiler/schedule/traversals/sink.hpp"

namespace noisec::loops {

/// One evaluation of a source over a tile. Calls that differ only in their arguments share a
/// routine.
struct SourceCall {
    SourceSpec spec;
    Traversal traversal = Traversal::single;
    /// For a separable traversal, the number of positions along each axis. For the others,
    /// `size[1]` rows of `size[0]` samples.
    Indices size;
    /// By SourceOperands. The positions are pointers to buffers, except for Traversal::single.
    std::vector<Id> operands;
    Sink sink;
    Pointer locals;
    PathCounters counters;
    /// As Source::is_packed.
    bool is_packed = false;
};

void trace_source(const SourceCall& call);

}  // namespace noisec::loops
