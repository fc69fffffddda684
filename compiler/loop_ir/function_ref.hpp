#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace noisec::loops {

template <class Signature>
class FunctionRef;

/// A parameter that refers to a function, which must outlive it. Tracing passes thousands of kinds
/// of lambda, and a std::function would bring a class of its own for each.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    FunctionRef() = default;

    template <class Function>
        requires(!std::is_same_v<Function, FunctionRef>)
    FunctionRef(const Function& function)
        : function_(std::addressof(function)), call_(&call<Function>) {}

    explicit operator bool() const { return call_ != nullptr; }

    Result operator()(Arguments... arguments) const {
        return call_(function_, std::forward<Arguments>(arguments)...);
    }

private:
    template <class Function>
    static Result call(const void* function, Arguments... arguments) {
        return static_cast<Result>(
            (*static_cast<const Function*>(function))(std::forward<Arguments>(arguments)...));
    }

    const void* function_ = nullptr;
    Result (*call_)(const void*, Arguments...) = nullptr;
};

}  // namespace noisec::loops
