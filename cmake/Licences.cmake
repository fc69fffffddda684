# Gathers the licences of the code that the binaries carry, from the packages that they are built
# with. The build tree lays them out as an installed one does, so setup.py finds them in either.
set(licence_dir ${PROJECT_BINARY_DIR}/share/doc/noisec/licences)
file(REMOVE_RECURSE ${licence_dir})
file(MAKE_DIRECTORY ${licence_dir})

# `part` is "libraries", or "program" for what only the noisec program has. `header` is any of the
# package's headers, and the other arguments are names that systems give to the package.
function(noisec_gather_licence part name header)
    find_file(found ${header} HINTS ${LLVM_INCLUDE_DIRS} ${ANTLR4_INCLUDE_DIR} NO_CACHE)
    string(REGEX REPLACE "/include/.*" "" prefix "${found}")
    set(folders "")
    foreach(package IN LISTS ARGN)
        foreach(share ${prefix}/share /usr/share)
            list(APPEND folders ${share}/doc/${package} ${share}/licenses/${package})
        endforeach()
    endforeach()
    find_file(NOISEC_LICENCE_${name} NAMES copyright LICENSE LICENSE.txt LICENSE.TXT LICENSE.MIT
        LICENSE.rst PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        DOC "The licence of ${name}, to install")
    if(NOT NOISEC_LICENCE_${name})
        set(warning "The licence of ${name} was not found. Before you pass these binaries on, \
configure with -DNOISEC_LICENCE_${name}=FILE.")
        message(STATUS "${warning}")
        if(NOISEC_INSTALL)
            install(CODE "message(WARNING \"${warning}\")")
        endif()
        return()
    endif()

    file(READ ${NOISEC_LICENCE_${name}} text)
    # Debian's files only point to this licence, which asks that a copy be passed on.
    set(apache /usr/share/common-licenses/Apache-2.0)
    if(text MATCHES ${apache} AND EXISTS ${apache})
        file(READ ${apache} whole)
        string(APPEND text "\n${whole}")
    endif()
    file(WRITE ${licence_dir}/${part}/${name}.txt "${text}")
endfunction()

noisec_gather_licence(libraries xsimd xsimd/xsimd.hpp libxsimd-dev xsimd xsimd-devel)
noisec_gather_licence(libraries xxHash xxhash.h libxxhash-dev xxhash xxhash-libs)
noisec_gather_licence(libraries utfcpp utf8.h libutfcpp-dev utfcpp utf8cpp utf8cpp-devel)
if(NOISEC_TBB)
    noisec_gather_licence(libraries oneTBB oneapi/tbb.h libtbb-dev onetbb tbb)
endif()
if(NOISEC_COMPILER)
    noisec_gather_licence(libraries ANTLR antlr4-runtime.h libantlr4-runtime-dev antlr4-runtime
        libantlr4)
    if(NOISEC_JIT)
        noisec_gather_licence(libraries LLVM llvm/Config/llvm-config.h llvm-19-dev llvm19 llvm)
    endif()
endif()
if(TARGET noisec::cli)
    noisec_gather_licence(program CLI11 CLI/CLI.hpp libcli11-dev cli11)
    noisec_gather_licence(program fmt fmt/format.h libfmt-dev fmt)
    noisec_gather_licence(program nlohmann-json nlohmann/json.hpp nlohmann-json3-dev nlohmann-json)
    if(NOT NOISEC_WHY_NO_DESIGNER)
        noisec_gather_licence(program cpp-httplib httplib.h libcpp-httplib-dev cpp-httplib)
    endif()
endif()
