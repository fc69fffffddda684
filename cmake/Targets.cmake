include(GNUInstallDirs)

# Settings for every target that is built from this project's own code.
function(noisec_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wshadow -Wconversion $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor>
        # An immediate has 64 bits, and is an index once the verifier has checked it.
        $<$<EQUAL:${CMAKE_SIZEOF_VOID_P},4>:-Wno-shorten-64-to-32$<SEMICOLON>-Wno-sign-conversion>
        $<$<BOOL:${NOISEC_WERROR}>:-Werror>
        # Exact bits, whatever flags a host's build adds. gcc's vectoriser fuses a rotation into
        # FMAs even with contraction off.
        -fno-fast-math -ffp-contract=off -fno-math-errno
        $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endfunction()

# The archive noisec_<name>. Tests link these, since they reach past the public API; users link
# what Libraries.cmake makes of them.
function(noisec_add_library name)
    add_library(noisec_${name} STATIC ${ARGN})
    noisec_configure_target(noisec_${name})
    set_target_properties(noisec_${name} PROPERTIES
        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_include_directories(noisec_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()

# A link item for an archive: `static` in a self-contained binary, and otherwise `shared`, which
# links much faster.
function(noisec_static_or_shared result static shared)
    set(wanted $<BOOL:$<TARGET_PROPERTY:NOISEC_SELF_CONTAINED>>)
    list(TRANSFORM static REPLACE "(.+)" "$<${wanted}:\\1>")
    set(${result} ${static} $<$<NOT:${wanted}>:${shared}> PARENT_SCOPE)
endfunction()

# For a binary that is installed: it carries its own LLVM, less all that it does not call.
function(noisec_make_self_contained target)
    set_target_properties(${target} PROPERTIES NOISEC_SELF_CONTAINED ON)
    if(PROJECT_IS_TOP_LEVEL)
        # CMake's own run path for the build ends in an empty entry, which is the current folder.
        set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    endif()
    noisec_drop_unused_code(${target})
endfunction()
