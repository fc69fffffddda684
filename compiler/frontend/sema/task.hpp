#pragma once

#include <concepts>
#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace noisec::sema {

/// What every task's frame holds, whatever its result.
struct TaskFrame {
    std::coroutine_handle<> caller;
    /// The variable from which `Task::run` takes the frame to resume next.
    std::coroutine_handle<>* next = nullptr;
    std::exception_ptr exception;

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): called on the object
    std::suspend_always initial_suspend() noexcept { return {}; }
    [[nodiscard]] std::suspend_always final_suspend() const noexcept {
        *next = caller;
        return {};
    }
    void unhandled_exception() noexcept { exception = std::current_exception(); }
};

template <class Result>
struct TaskResult : TaskFrame {
    std::optional<Result> result;

    void return_value(Result value) { result.emplace(std::move(value)); }
};

template <>
struct TaskResult<void> : TaskFrame {
    void return_void() const {}
};

/// A function call whose frame is on the heap, so that recursion can go as deep as a script's chain
/// of definitions while the machine's stack stays flat. Nothing runs concurrently: `co_await f()`
/// acts just as the call `f()` would, exceptions included. Outside a task, write `f().run()`.
///
/// A task does not start until it is awaited, so await it in the statement that makes it, while its
/// arguments are alive. Give each `co_await` a plain statement of its own, too: gcc 12 miscompiles
/// one that stands in a braced list or in `?:`. And give a `try` around one a task of its own, not
/// a place in a loop: there, clang for WebAssembly lets exceptions pass the `catch`.
template <class Result = void>
class [[nodiscard]] Task {
public:
    // NOLINTNEXTLINE(readability-identifier-naming): the language asks for this name
    struct promise_type : TaskResult<Result> {
        Task get_return_object() { return Task(Handle::from_promise(*this)); }
    };

    Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Task& operator=(Task&&) = delete;
    ~Task() {
        if (handle_) {
            handle_.destroy();
        }
    }

    /// Every call and every return comes back to this loop, which is why the stack does not grow.
    Result run() && {
        std::coroutine_handle<> next = handle_;
        handle_.promise().next = &next;
        while (next) {
            std::coroutine_handle<>(next).resume();
        }
        return await_resume();
    }

    [[nodiscard]] bool await_ready() const noexcept { return false; }

    template <std::derived_from<TaskFrame> Caller>
    void await_suspend(std::coroutine_handle<Caller> caller) noexcept {
        TaskFrame& frame = handle_.promise();
        frame.caller = caller;
        frame.next = caller.promise().next;
        *frame.next = handle_;
    }

    Result await_resume() {
        promise_type& frame = handle_.promise();
        if (frame.exception) {
            std::rethrow_exception(frame.exception);
        }
        if constexpr (!std::is_void_v<Result>) {
            return std::move(*frame.result);
        }
    }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Task(Handle handle) : handle_(handle) {}

    Handle handle_;
};

}  // namespace noisec::sema
