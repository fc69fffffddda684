# Settings for every target that is built from this project's own code.
function(noisec_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wshadow -Wconversion -Wnon-virtual-dtor
        $<$<BOOL:${NOISEC_WERROR}>:-Werror>
        # Exact bits, whatever flags a host's build adds. gcc's vectoriser fuses a rotation into
        # FMAs even with contraction off.
        -fno-fast-math -ffp-contract=off -fno-math-errno
        $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endfunction()

# One of the libraries that users link, as noisec::<name>.
function(noisec_add_library name)
    add_library(noisec_${name} STATIC ${ARGN})
    add_library(noisec::${name} ALIAS noisec_${name})
    noisec_configure_target(noisec_${name})
    target_include_directories(noisec_${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()
