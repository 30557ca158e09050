// Draws a canvas into a picture of its own, and then that picture into the window.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Point {
    @builtin(position) at: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) tint: vec4<f32>,
    @location(2) @interpolate(flat, either) wash: vec4<f32>,
}

@vertex
fn place(@location(0) at_uv: vec4<f32>, @location(1) tint: vec4<f32>, @location(2) wash: vec4<f32>) -> Point {
    return Point(vec4(at_uv.xy, 0.0, 1.0), at_uv.zw, tint, wash);
}

@fragment
fn paint(point: Point) -> @location(0) vec4<f32> {
    let own = textureSample(picture, picture_sampler, point.uv);
    let shade = dot(own, vec4(0.4, 0.7, 0.2, 0.08));
    return vec4(mix(own.rgb, point.wash.rgb * shade, point.wash.a), own.a) * point.tint;
}

@fragment
fn paint_texture(point: Point) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, point.uv) * point.tint;
}

@fragment
fn paint_plain(point: Point) -> @location(0) vec4<f32> {
    return point.tint;
}

struct Corner {
    @builtin(position) at: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// One triangle that covers the whole view.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = 2.0 * vec2(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

// The window takes linear colours. This cubic is within a shade of the sRGB curve.
@fragment
fn copy(corner: Corner) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    let colour = textureLoad(picture, vec2<u32>(corner.uv * size), 0).rgb;
    return vec4(colour * (colour * (colour * 0.2965 + 0.6785) + 0.025), 1.0);
}
