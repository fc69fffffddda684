# Finds LLVM, and sets llvm_libraries to what the JIT links.

# Debian installs each version of LLVM apart, where CMake does not look by itself.
# Its package accepts no range of versions.
find_package(LLVM CONFIG HINTS /usr/lib/llvm-19 /usr/lib/llvm-20 /usr/lib/llvm-21 /usr/lib/llvm-22)
if(NOT LLVM_FOUND OR LLVM_VERSION_MAJOR LESS 19)
    message(FATAL_ERROR "The JIT needs LLVM 19 or later, and found '${LLVM_DIR}'. Install one, give "
        "its lib/cmake/llvm with -DLLVM_DIR=FOLDER, or set -DNOISEC_JIT=OFF.")
endif()

set(generators X86 AArch64 WebAssembly ${LLVM_NATIVE_ARCH})
list(REMOVE_DUPLICATES generators)
set(llvm_archives LLVMOrcJIT LLVMPasses)
foreach(generator IN LISTS generators)
    if(generator IN_LIST LLVM_TARGETS_TO_BUILD)
        foreach(part CodeGen AsmParser Desc Info)
            list(APPEND llvm_archives LLVM${generator}${part})
        endforeach()
    endif()
endforeach()

# Some systems have only the archives, and some only the shared library. A host that links noisec
# statically gets the archives too, since only their statics can be kept from `exit`.
if(NOT TARGET LLVM OR (TARGET LLVMOrcJIT AND NOT NOISEC_SHARED AND NOT PROJECT_IS_TOP_LEVEL))
    set(llvm_libraries ${llvm_archives})
elseif(NOT TARGET LLVMOrcJIT)
    set(llvm_libraries LLVM)
else()
    noisec_static_or_shared(llvm_libraries "${llvm_archives}" LLVM)
endif()
