#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "noisec/engine.hpp"
#include "noisec/noisec.h"

// The handles that more than one area of the C API needs.

struct noisec_accelerator {
    std::shared_ptr<noisec::Accelerator> accelerator;
};

struct noisec_blob {
    std::string bytes;
};

struct noisec_diagnostics {
    explicit noisec_diagnostics(std::span<const noisec::Diagnostic> diagnostics);

    std::vector<noisec::Diagnostic> list;
    std::vector<std::string> texts;
};

struct noisec_program {
    noisec::Program program;
};

struct noisec_jit {
    std::shared_ptr<noisec::Backend> backend;
};

struct noisec_generator {
    noisec::Generator generator;
    /// In the order of the buffers.
    std::vector<noisec::Output> outputs;
};
