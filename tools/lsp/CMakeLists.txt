find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(noisec_lsp STATIC
    assistance.cpp
    connection.cpp
    diagnostics.cpp
    names.cpp
    navigation.cpp
    positions.cpp
    rename.cpp
    serve.cpp
    symbols.cpp
    uri.cpp
    workspace.cpp)
noisec_configure_target(noisec_lsp)
# Its time goes into the compiler, so it is built quickly, not to be quick.
target_compile_options(noisec_lsp PRIVATE -O1)
noisec_precompile_headers(noisec_lsp <filesystem> <fmt/format.h> <nlohmann/json.hpp>)
target_link_libraries(noisec_lsp
    PUBLIC noisec_editing noisec_tools_common PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
