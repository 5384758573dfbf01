uniform vec3 ink; // @color @default(#231329)

out vec4 fragColor;

void main() {
  fragColor = vec4(ink, 1.0);
}
