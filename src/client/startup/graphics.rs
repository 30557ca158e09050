//! Choosing the graphics driver.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::RenderCreation;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use wgpu::{
    DeviceDescriptor, Instance, InstanceDescriptor, PowerPreference, RequestAdapterOptions,
};

/// Adds Bevy's renderer. It must follow `WinitPlugin`, which connects to the display.
pub(super) fn plugin(app: &mut App) {
    // On Linux, OpenGL draws only on a display that it was told of, and Bevy tells it of none.
    let render_creation = if cfg!(target_os = "linux") {
        best_driver(app.world().resource())
    } else {
        RenderCreation::default()
    };
    app.add_plugins(RenderPlugin {
        render_creation,
        // The window sleeps between inputs, so nothing would redraw it when a late shader arrived.
        synchronous_pipeline_compilation: true,
        ..default()
    });
}

/// A graphics card before a software renderer, and then Vulkan before OpenGL.
///
/// With no driver it panics, as Bevy does, and `start_engine` explains.
fn best_driver(display: &DisplayHandleWrapper) -> RenderCreation {
    let display = Box::new(display.0.clone());
    let instance = Instance::new(InstanceDescriptor::new_with_display_handle_from_env(
        display,
    ));
    let wish = RequestAdapterOptions {
        power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance),
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&wish)).expect("there is a GPU driver");
    let needs = DeviceDescriptor {
        required_limits: adapter.limits(),
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&needs)).expect("the GPU starts");
    RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    )
}
