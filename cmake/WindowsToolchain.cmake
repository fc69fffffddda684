# Clang for 64-bit Windows, with the headers and the C++ library of Debian's MinGW. MinGW's own gcc
# has no native thread-local storage, and most builds of it misalign AVX vectors on the stack.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(triple x86_64-w64-mingw32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_RC_COMPILER llvm-windres-19)
foreach(language ASM C CXX)
    set(CMAKE_${language}_COMPILER_TARGET ${triple})
endforeach()
set(CMAKE_RC_FLAGS_INIT --target=${triple})

# The macro keeps MinGW from defining a function that clang's own headers have.
set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections -D__INTRINSIC_DEFINED___cpuidex")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# Each binary carries all that Windows itself does not have.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread")
endforeach()

# The variable names the folder that tools/windows/libraries.sh has filled.
set(CMAKE_FIND_ROOT_PATH $ENV{NOISEC_WINDOWS_LIBRARIES} /usr/${triple})
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES $ENV{NOISEC_WINDOWS_LIBRARIES}/corrected)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
