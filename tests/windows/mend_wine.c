/* A DLL that lets .NET catch more than one exception under Wine 8.
 *
 * Wine keeps a list of its own handlers on the stack. .NET leaves a `catch` by a way that Wine does
 * not see, so the list then points at dead memory. This empties it as each new exception begins. */
#include <stddef.h>
#include <windows.h>

static LONG WINAPI forget_dead_handlers(EXCEPTION_POINTERS* exception) {
    /* MinGW raises this one in the middle of another, whose handlers still live. */
    const DWORD unwinding = 0x21474343;
    if (exception->ExceptionRecord->ExceptionCode != unwinding) {
        __writegsqword(offsetof(NT_TIB, ExceptionList), ~0ULL);
    }
    return EXCEPTION_CONTINUE_SEARCH;
}

/* NOLINTNEXTLINE(misc-use-internal-linkage): C# calls it */
void mend_wine(void) {
    AddVectoredExceptionHandler(1, forget_dead_handlers);
}
