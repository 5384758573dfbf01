/** The functions and variables of GLSL ES 3.00. `genType` is a float or any vector of floats, and `vecN` any vector. */
export const BUILT_INS = /* glsl */ `
out vec4 gl_Position; // Where the vertex lands, in clip space.
out float gl_PointSize; // The width of a point, in pixels.
in int gl_VertexID; // The index of this vertex.
in int gl_InstanceID; // The index of this instance in its draw. It changes as others are culled.
in vec4 gl_FragCoord; // The pixel's centre from the lower left, its depth, and 1 / w.
in bool gl_FrontFacing; // Whether the front of the triangle is seen.
in vec2 gl_PointCoord; // The place within a point, from 0 to 1.
out float gl_FragDepth; // Replaces the pixel's depth.
genType radians(genType degrees); // Degrees as radians.
genType degrees(genType radians); // Radians as degrees.
genType sin(genType angle); // The sine of an angle in radians.
genType cos(genType angle); // The cosine of an angle in radians.
genType tan(genType angle); // The tangent of an angle in radians.
genType asin(genType x); // The angle whose sine is x, from −π/2 to π/2.
genType acos(genType x); // The angle whose cosine is x, from 0 to π.
genType atan(genType y, genType x); // The angle of the point (x, y), from −π to π.
genType atan(genType slope); // The angle of a slope, from −π/2 to π/2.
genType sinh(genType x); // The hyperbolic sine.
genType cosh(genType x); // The hyperbolic cosine.
genType tanh(genType x); // The hyperbolic tangent, which eases any number into −1 to 1.
genType asinh(genType x); // Undoes sinh.
genType acosh(genType x); // Undoes cosh.
genType atanh(genType x); // Undoes tanh.
genType pow(genType x, genType y); // x to the power y. Undefined for a negative x.
genType exp(genType x); // e to the power x.
genType log(genType x); // The natural logarithm.
genType exp2(genType x); // 2 to the power x.
genType log2(genType x); // The logarithm to base 2.
genType sqrt(genType x); // The square root.
genType inversesqrt(genType x); // 1 over the square root.
genType abs(genType x); // x without its sign.
genType sign(genType x); // −1, 0 or 1.
genType floor(genType x); // Rounds down.
genType ceil(genType x); // Rounds up.
genType trunc(genType x); // Rounds towards zero.
genType round(genType x); // Rounds to the nearest whole number.
genType roundEven(genType x); // Rounds to the nearest whole number, and a half to the even one.
genType fract(genType x); // x − floor(x), from 0 up to 1.
genType mod(genType x, genType y); // The remainder, with the sign of y.
genType modf(genType x, out genType whole); // Splits x into a fraction, which it returns, and a whole part.
genType min(genType x, genType y); // The lesser.
genType max(genType x, genType y); // The greater.
genType clamp(genType x, genType low, genType high); // Keeps x between low and high.
genType mix(genType x, genType y, genType amount); // Blends from x at 0 to y at 1.
genType step(genType edge, genType x); // 0 while x is below the edge, and then 1.
genType smoothstep(genType from, genType to, genType x); // Eases from 0 to 1 as x goes between the two edges.
bvecN isnan(genType x); // Whether it is not a number.
bvecN isinf(genType x); // Whether it is infinite.
ivecN floatBitsToInt(genType x); // The same bits as signed integers.
uvecN floatBitsToUint(genType x); // The same bits as unsigned integers.
genType intBitsToFloat(ivecN bits); // The same bits as floats.
genType uintBitsToFloat(uvecN bits); // The same bits as floats.
uint packSnorm2x16(vec2 pair); // Two numbers from −1 to 1, in 16 bits each.
uint packUnorm2x16(vec2 pair); // Two numbers from 0 to 1, in 16 bits each.
uint packHalf2x16(vec2 pair); // Two numbers as 16-bit floats.
vec2 unpackSnorm2x16(uint bits); // Undoes packSnorm2x16.
vec2 unpackUnorm2x16(uint bits); // Undoes packUnorm2x16.
vec2 unpackHalf2x16(uint bits); // Undoes packHalf2x16.
float length(genType x); // How long a vector is.
float distance(genType a, genType b); // How far apart two points are.
float dot(genType a, genType b); // The dot product. For unit vectors, the cosine of the angle between them.
vec3 cross(vec3 a, vec3 b); // The cross product, at right angles to both.
vecN normalize(vecN x); // The same direction, with length 1.
vecN faceforward(vecN normal, vecN incoming, vecN reference); // The normal, flipped unless the reference faces the ray.
vecN reflect(vecN incoming, vecN normal); // The direction of a ray after a mirror.
vecN refract(vecN incoming, vecN normal, float ratio); // The direction of a ray after a surface, by the ratio of indices.
matN matrixCompMult(matN a, matN b); // Multiplies element by element.
matN outerProduct(vecN column, vecN row); // A column times a row.
matN transpose(matN m); // Swaps rows and columns.
float determinant(matN m); // How much it scales volume. Negative if it mirrors.
matN inverse(matN m); // The matrix that undoes it.
bvecN lessThan(vecN a, vecN b); // a < b, for each part.
bvecN lessThanEqual(vecN a, vecN b); // a ≤ b, for each part.
bvecN greaterThan(vecN a, vecN b); // a > b, for each part.
bvecN greaterThanEqual(vecN a, vecN b); // a ≥ b, for each part.
bvecN equal(vecN a, vecN b); // a = b, for each part.
bvecN notEqual(vecN a, vecN b); // a ≠ b, for each part.
bool any(bvecN parts); // Whether some part is true.
bool all(bvecN parts); // Whether every part is true.
bvecN not(bvecN parts); // Flips each part.
vec4 texture(sampler2D image, vec2 at); // The filtered colour at a place, from 0 to 1 across the image.
vec4 texture(samplerCube image, vec3 direction); // The filtered colour in a direction.
vec4 texture(sampler2D image, vec2 at, float bias); // The same, from a mipmap that is blurrier by the bias.
vec4 textureLod(sampler2D image, vec2 at, float level); // Reads a chosen mipmap.
vec4 textureLod(samplerCube image, vec3 direction, float level); // Reads a chosen mipmap.
vec4 textureGrad(sampler2D image, vec2 at, vec2 perX, vec2 perY); // Filters as if the place changed this fast.
vec4 textureProj(sampler2D image, vec3 at); // Divides the place by its last part first.
vec4 textureOffset(sampler2D image, vec2 at, ivec2 texels); // As texture, moved by a constant.
vec4 textureLodOffset(sampler2D image, vec2 at, float level, ivec2 texels); // As textureLod, moved by a constant.
vec4 textureGradOffset(sampler2D image, vec2 at, vec2 perX, vec2 perY, ivec2 texels); // As textureGrad, moved.
vec4 textureProjOffset(sampler2D image, vec3 at, ivec2 texels); // As textureProj, moved by a constant.
vec4 textureProjLod(sampler2D image, vec3 at, float level); // As textureProj, from a chosen mipmap.
vec4 textureProjLodOffset(sampler2D image, vec3 at, float level, ivec2 texels); // As textureProjLod, moved.
vec4 textureProjGrad(sampler2D image, vec3 at, vec2 perX, vec2 perY); // As textureProj, with given filtering.
vec4 textureProjGradOffset(sampler2D image, vec3 at, vec2 perX, vec2 perY, ivec2 texels); // As textureProjGrad, moved.
vec4 texelFetch(sampler2D image, ivec2 texel, int level); // One texel, unfiltered.
vec4 texelFetchOffset(sampler2D image, ivec2 texel, int level, ivec2 texels); // As texelFetch, moved by a constant.
ivec2 textureSize(sampler2D image, int level); // The width and height of a mipmap, in texels.
genType dFdx(genType value); // How much it changes from this pixel to the next across.
genType dFdy(genType value); // How much it changes from this pixel to the next up.
genType fwidth(genType value); // How much it changes across one pixel. Good for smoothing edges.`;

/** What the engine gives a stage that declares it. */
export const ENGINE_INPUTS = {
  both: /* glsl */ `
uniform float time; // Seconds of game time.
uniform vec2 resolution; // The picture's size in pixels.
uniform vec3 cameraPosition; // In world space.
uniform mat4 modelMatrix; // From the mesh's space to the world's.
uniform mat4 viewMatrix; // From the world's space to the camera's.
uniform mat4 projectionMatrix; // From the camera's space to clip space.
uniform mat4 modelViewMatrix; // From the mesh's space to the camera's.
uniform mat3 normalMatrix; // Turns a normal from the mesh's space to the camera's.`,
  vertex: /* glsl */ `
in vec3 position; // In the mesh's space.
in vec3 normal; // In the mesh's space.
in vec2 uv; // Texture coordinates.
in vec2 uv1; // The second set of texture coordinates.
in vec4 color; // White, if the mesh has no colours.
in vec4 tangent; // In the mesh's space. w is the side of the bitangent.`,
  fragment: /* glsl */ `
in vec3 vPosition; // In world space.
in vec3 vNormal; // In world space. Normalize it before use.
in vec3 vTangent; // In world space.
in vec3 vBitangent; // In world space.
in vec2 vUv; // Texture coordinates.
in vec2 vUv1; // The second set of texture coordinates.
in vec4 vColor; // The mesh's vertex colour.`,
};
