#version 150

in vec3 position;
in vec3 normal;
in vec2 stripes;
in vec4 first_color;
in vec4 second_color;

uniform mat4 to_clip;

out vec3 world;
out vec3 smooth_normal;
out vec2 phase;
flat out vec4 first;
flat out vec4 second;

vec4 linear(vec4 bytes) {
    return pow(bytes / 255.0, vec4(2.2, 2.2, 2.2, 1.0));
}

void main() {
    world = position;
    smooth_normal = normal;
    phase = stripes;
    first = linear(first_color);
    second = linear(second_color);
    gl_Position = to_clip * vec4(position, 1.0);
}
