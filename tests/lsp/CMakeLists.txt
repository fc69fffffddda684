find_program(NOISEC_NVIM nvim REQUIRED)

add_test(NAME lsp.protocol
    COMMAND ${NOISEC_READERS_PYTHON} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME lsp.neovim
    COMMAND ${NOISEC_NVIM} --headless --clean -n -c "luafile ${CMAKE_CURRENT_SOURCE_DIR}/neovim.lua")
set_tests_properties(lsp.protocol lsp.neovim PROPERTIES TIMEOUT 300 ENVIRONMENT
    "NOISEC=$<TARGET_FILE:noisec>;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
