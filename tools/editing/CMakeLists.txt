# What the language server and the designer both tell someone who is typing.
add_library(noisec_editing STATIC completion.cpp help.cpp script_view.cpp signature.cpp)
noisec_configure_target(noisec_editing)
target_link_libraries(noisec_editing PUBLIC noisec_compiler)
