#version 150

in vec3 world;
in vec3 smooth_normal;
in vec2 phase;
flat in vec4 first;
flat in vec4 second;

uniform mat4 to_shadow;
uniform vec3 eye;
uniform vec3 sun;
uniform vec3 haze;
uniform float haze_distance;
uniform float shadow_texel;
uniform sampler2D shadow_map;

out vec4 color;

// A square wave, averaged over the pixel so that it does not shimmer.
vec2 stripes(vec2 at) {
    vec2 width = max(fwidth(at), 1e-3);
    vec2 from = at + 0.25 - 0.5 * width, to = from + width;
    return (0.5 * (floor(to) - floor(from)) + max(fract(to), 0.5) - max(fract(from), 0.5)) / width;
}

// The share of the sun that reaches a point, filtered over three texels each way.
float sunlight(vec3 point) {
    vec3 at = (to_shadow * vec4(point, 1.0)).xyz;
    float fade = smoothstep(0.85, 0.99, max(abs(at.x), abs(at.y)));
    if (fade >= 1.0 || at.z >= 1.0) return 1.0;
    at = 0.5 * at + 0.5;
    vec2 texel = at.xy * vec2(textureSize(shadow_map, 0));
    vec2 part = fract(texel - 0.5);
    vec4 columns = vec4(1.0 - part.x, 1.0, 1.0, part.x), rows = vec4(1.0 - part.y, 1.0, 1.0, part.y);
    float lit = 0.0;
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            float depth = texelFetch(shadow_map, ivec2(texel - 1.5) + ivec2(x, y), 0).r;
            lit += columns[x] * rows[y] * step(at.z, depth);
        }
    }
    return mix(lit / 9.0, 1.0, fade);
}

void main() {
    vec2 bands = stripes(phase);
    vec4 paint = mix(first, second, 0.5 * (bands.x + bands.y));

    // The side that is seen comes from the screen, not the winding, which mirrored and messy meshes break.
    vec3 facing = cross(dFdx(world), dFdy(world));
    vec3 normal = normalize(dot(smooth_normal, facing) < 0.0 ? -smooth_normal : smooth_normal);
    vec3 view = normalize(eye - world);

    float direct = max(dot(normal, sun), 0.0) * sunlight(world + (3.0 * normal + 1.5 * sun) * shadow_texel);
    vec3 ambient = mix(vec3(0.20, 0.19, 0.19), vec3(0.36, 0.40, 0.47), 0.5 + 0.5 * normal.y);
    float fill = 0.22 * max(dot(normal, view), 0.0);
    float shine = 0.5 * paint.a * pow(max(dot(normal, normalize(sun + view)), 0.0), 8.0 + 60.0 * paint.a);
    vec3 light = paint.rgb * (ambient + fill) + (paint.rgb + shine) * direct * vec3(0.88, 0.80, 0.68);

    vec3 shown = pow(light * inversesqrt(1.0 + 0.3 * light * light), vec3(1.0 / 2.2));
    color = vec4(mix(shown, haze, smoothstep(0.15, 1.0, distance(eye, world) / haze_distance)), 1.0);
}
