# Makes the targets that users link: noisec::runtime, noisec::compiler and noisec::jit.
#
# Each shared library holds the smaller ones whole. If it linked them, they would have to export
# their internals to it.

function(noisec_add_shared_library name file summary)
    set(target noisec_${name}_shared)
    file(CONFIGURE OUTPUT generated/empty.cpp CONTENT "")
    add_library(${target} SHARED ${PROJECT_BINARY_DIR}/generated/empty.cpp)
    add_library(noisec::${name} ALIAS ${target})
    target_link_libraries(${target} PRIVATE noisec_${name})
    list(TRANSFORM libraries PREPEND noisec_ OUTPUT_VARIABLE archives)
    noisec_suit_shared_library_to_system(${target} "${archives}")
    list(JOIN archives , archives)
    set_target_properties(${target} PROPERTIES
        LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE,${archives}
        OUTPUT_NAME ${file}
        EXPORT_NAME ${name}
        VERSION ${PROJECT_VERSION}
        NOISEC_SUMMARY "${summary}"
        EXCLUDE_FROM_ALL $<NOT:$<BOOL:${NOISEC_INSTALL}>>)
    noisec_make_self_contained(${target})

    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    # A project in C alone knows no features of C++.
    target_compile_features(${target} INTERFACE $<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_20>)
endfunction()

macro(noisec_publish_library name file summary)
    list(APPEND libraries ${name})
    if(NOISEC_SHARED)
        noisec_add_shared_library(${name} ${file} "${summary}")
    else()
        add_library(noisec::${name} ALIAS noisec_${name})
    endif()
endmacro()

set(libraries "")
noisec_publish_library(runtime noisec-runtime "Runs noisec's compiled programs")
if(NOISEC_COMPILER)
    noisec_publish_library(compiler noisec-compiler "noisec without its JIT")
    noisec_publish_library(jit noisec "${PROJECT_DESCRIPTION}")
endif()

# lasting_statics.hpp says why. It takes effect wherever LLVM's archives are linked. For Windows, see
# runtime/platform/windows/exit_hooks.cpp.
if(NOISEC_COMPILER AND NOISEC_JIT AND NOT WIN32 AND NOT EMSCRIPTEN)
    add_library(noisec_lasting_statics OBJECT compiler/backends/llvm/lasting_statics.cpp)
    noisec_configure_target(noisec_lasting_statics)
    set_target_properties(noisec_lasting_statics PROPERTIES CXX_VISIBILITY_PRESET hidden)
    if(NOISEC_SHARED)
        target_sources(noisec_jit_shared PRIVATE $<TARGET_OBJECTS:noisec_lasting_statics>)
        target_link_options(noisec_jit_shared PRIVATE LINKER:--wrap=__cxa_atexit)
    elseif(NOT PROJECT_IS_TOP_LEVEL)
        target_link_libraries(noisec_jit INTERFACE $<TARGET_OBJECTS:noisec_lasting_statics>)
        target_link_options(noisec_jit INTERFACE LINKER:--wrap=__cxa_atexit)
        add_dependencies(noisec_jit noisec_lasting_statics)
    endif()
endif()

# memory_reserve.hpp says why. A static link would wrap the host's own allocations too.
if(NOISEC_COMPILER AND NOISEC_JIT AND NOISEC_SHARED)
    add_library(noisec_memory_reserve OBJECT compiler/backends/llvm/memory_reserve.cpp)
    noisec_configure_target(noisec_memory_reserve)
    target_sources(noisec_jit_shared PRIVATE $<TARGET_OBJECTS:noisec_memory_reserve>)
    set(size ${noisec_size_code})
    target_compile_definitions(noisec_memory_reserve PRIVATE NOISEC_SIZE_CODE="${size}"
        NOISEC_WRAPS_MALLOC=$<BOOL:${noisec_c_allocators}>)
    foreach(allocator ${noisec_c_allocators} _Znw${size} _Zna${size} _Znw${size}RKSt9nothrow_t
            _Znw${size}St11align_val_t _Znw${size}St11align_val_tRKSt9nothrow_t)
        target_link_options(noisec_jit_shared PRIVATE LINKER:--wrap=${allocator})
    endforeach()
endif()
