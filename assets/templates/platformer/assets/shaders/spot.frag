// A soft dark spot.
uniform vec4 tint; // @color @default(#24305059)

in vec2 vUv;
out vec4 fragColor;

void main() {
  fragColor = vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.3, 0.5, distance(vUv, vec2(0.5)))));
}
