# What the build does differently for Windows, with MinGW. Posix.cmake has the same names.
if(NOT MINGW)
    message(FATAL_ERROR "noisec is built for Windows with MinGW, by `./dev windows`. Its DLL and "
        "its exported kernels can then be used from any compiler.")
endif()
enable_language(RC)

set(noisec_system windows)
set(noisec_size_code y)
# lld makes the wrapper of a DLL's function call itself.
set(noisec_c_allocators "")
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN ANTLR4CPP_STATIC)
# MinGW's own headers use what clang calls deprecated.
add_compile_definitions(_CLANG_DISABLE_CRT_DEPRECATION_WARNINGS)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-deprecated-declarations>)
# CMake's own way needs an option that lld has only for ELF.
set(CMAKE_LINK_LIBRARY_USING_WHOLE_ARCHIVE
    LINKER:--whole-archive <LINK_ITEM> LINKER:--no-whole-archive)

function(noisec_suit_program_to_system target)
    target_sources(${target} PRIVATE ${noisec_platform_dir}/program.rc)
    # As much stack as Linux gives.
    target_link_options(${target} PRIVATE LINKER:--stack,8388608)
endfunction()

# A DLL has a C++ library of its own inside, so it exports only the C API: the functions that its
# files in c_api/ define.
function(noisec_suit_shared_library_to_system target archives)
    set(exports "EXPORTS\n")
    foreach(archive IN LISTS archives)
        get_target_property(sources ${archive} SOURCES)
        list(FILTER sources INCLUDE REGEX "/c_api/")
        foreach(source IN LISTS sources)
            file(READ ${source} text)
            string(REGEX MATCHALL "\n[a-z][a-z0-9_ *]* noisec_[a-z0-9_]+\\(" functions "${text}")
            list(TRANSFORM functions REPLACE ".* (.+)\\(" "\\1\n")
            string(JOIN "" exports "${exports}" ${functions})
        endforeach()
    endforeach()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/noisec/noisec.h)
    set(definitions ${PROJECT_BINARY_DIR}/generated/${target}.def)
    file(CONFIGURE OUTPUT ${definitions} CONTENT "${exports}")

    target_sources(${target} PRIVATE ${definitions} ${noisec_platform_dir}/dll.cpp)
    target_link_options(${target} PRIVATE LINKER:--entry=enter_noisec_dll)
    # The names that MSVC and .NET look for.
    set_target_properties(${target} PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

function(noisec_drop_unused_code target)
    target_link_options(${target} PRIVATE LINKER:--gc-sections)
endfunction()
