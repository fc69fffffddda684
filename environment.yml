# All that builds noisec, for a Linux that is not Debian. The README has the commands.
name: noisec
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-64
  - cmake
  - ninja
  - pkg-config
  - antlr =4.13
  - antlr-cpp-runtime
  - llvmdev >=19,<23
  - zlib
  - zstd
  - xsimd
  - xxhash
  - utfcpp
  - tbb-devel
  - opencl-headers
  # The command line
  - cli11
  - fmt
  - nlohmann_json
  - libpng
  - libtiff
  - openexr
  - isa-l
  # The designer
  - cpp-httplib
  - nodejs
