# What the build does differently for systems with POSIX and an ELF linker. Windows.cmake has the
# same names.
set(noisec_system posix)
# The letter for std::size_t in a C++ symbol.
set(noisec_size_code m)
# The C library's allocators, if the linker can wrap them.
set(noisec_c_allocators malloc calloc realloc)

function(noisec_suit_program_to_system target)
endfunction()

# `archives` are the parts of noisec that it holds.
function(noisec_suit_shared_library_to_system target archives)
    # A binary of a C host runs with every later library, so the soname never changes.
    set(c_abi 0.1)
    set(script ${PROJECT_BINARY_DIR}/generated/exports.map)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map.in ${script} @ONLY)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${script} SOVERSION ${c_abi})
    # Once loaded it stays, since threads keep scratch memory whose destructors are in it.
    target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete)
endfunction()

function(noisec_drop_unused_code target)
    target_link_options(${target} PRIVATE LINKER:--as-needed,--gc-sections)
endfunction()
