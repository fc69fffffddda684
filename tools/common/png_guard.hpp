#pragma once

#include <exception>
#include <string>
#include <utility>

#include <png.h>

#include "noisec/error.hpp"

namespace noisec::inline tools {

/// An exception may not pass through C, so it waits here while libpng jumps back to `run`. Give
/// this to libpng as its error pointer, with `on_error`.
class PngGuard {
public:
    /// `lead` goes before libpng's own messages.
    explicit PngGuard(std::string lead = "") : lead_(std::move(lead)) {}

    /// `calls` may own nothing with a destructor.
    template <class Calls>
    void run(png_structp png, const Calls& calls) const {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng reports errors only so
        if (setjmp(png_jmpbuf(png)) != 0) {
            std::rethrow_exception(failure_);
        }
        calls();
    }

    /// For the body of a function that libpng calls.
    template <class Work>
    static void call_back(png_structp png, const Work& work) {
        try {
            work();
            return;
        } catch (...) {
            of(png).failure_ = std::current_exception();
        }
        png_longjmp(png, 1);
    }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        of(png).failure_ = std::make_exception_ptr(Error(of(png).lead_ + message));
        png_longjmp(png, 1);
    }

private:
    static PngGuard& of(png_structp png) { return *static_cast<PngGuard*>(png_get_error_ptr(png)); }

    std::string lead_;
    std::exception_ptr failure_;
};

}  // namespace noisec::inline tools
