// The entry point of each DLL, in place of the C runtime's own.
#include <windows.h>

// NOLINTNEXTLINE(readability-identifier-naming): it is the C runtime's name
extern "C" BOOL WINAPI DllMainCRTStartup(HANDLE library, DWORD reason, void* reserved);

// NOLINTNEXTLINE(misc-use-internal-linkage): the linker is given its name
extern "C" BOOL WINAPI enter_noisec_dll(HANDLE library, DWORD reason, void* reserved) {
    // By now Windows has ended the other threads, wherever they were. A destructor or an exit
    // handler could wait for one of them for ever, so none is run.
    if (reason == DLL_PROCESS_DETACH) {
        return TRUE;
    }
    // Once loaded it stays, since its threads and the destructors of scratch memory are in it.
    if (reason == DLL_PROCESS_ATTACH) {
        HMODULE pinned = nullptr;
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                           static_cast<const wchar_t*>(library), &pinned);
    }
    return DllMainCRTStartup(library, reason, reserved);
}
