# shellcheck shell=bash

# awkward_script: writes a script whose names and comments mean something in C or in a shader, with
# a module to match, and prints its file's name.
awkward_script() {
    local file=$'??(\n#error "\e\\' name count=0 sum=m.v
    mkdir -p 'a*'
    printf 'param _ = 1\nparam gain = 0.5\nlet v = fbm(value(), gain: gain * _)\n' >'a*/??=.noise'
    {
        printf '# */ ??/\n# ends in a backslash \\\n#error \e[2J\nimport "a*/??=.noise" as m\n'
        for name in m_gain m__gain seed lod_spacing options default class linux errno NULL INT32_MAX \
            __LINE__ _Bool _Pragma uint64_t k_options K_DIMS gl_Position main float4 _ __; do
            echo "param $name = $((++count))"
            sum+=" + $name"
        done
        for name in int scratch grid defined asm restrict __FILE__ k_grid K_OUTPUTS Options opaque \
            default_options sample_0 f64_add cast assert major __x; do
            echo "output $name = $sum + $((++count)) * x"
        done
    } >"$file"
    printf '%s' "$file"
}
