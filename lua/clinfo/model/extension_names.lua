-- The extensions that capabilities always have a flag for: LWJGL's and those of the Khronos registry.

local BY_VENDOR = {
  altera = "compiler_mode device_temperature live_object_tracking",
  amd = [[
    bus_addressable_memory compile_options device_attribute_query device_board_name device_persistent_memory
    device_profiling_timer_offset device_topology event_callback fp64 media_ops media_ops2 offline_devices popcnt
    predefined_macros printf vec3]],
  APPLE = [[
    biased_fixed_point_image_formats command_queue_priority command_queue_select_compute_units
    ContextLoggingFunctions fixed_alpha_channel_orders fp64_basic_ops gl_sharing query_kernel_names
    SetMemObjectDestructor]],
  arm = [[
    controlled_kernel_termination core_id import_memory import_memory_android_hardware_buffer import_memory_dma_buf
    import_memory_host import_memory_protected integer_dot_product_accumulate_int16
    integer_dot_product_accumulate_int8 integer_dot_product_accumulate_saturate_int8 integer_dot_product_int8
    job_slot_selection non_uniform_work_group_size printf protected_memory_allocation scheduling_controls
    shared_virtual_memory thread_limit_hint]],
  ext = [[
    atomic_counters_32 atomic_counters_64 buffer_device_address cxx_for_opencl device_fission float_atomics
    image_from_buffer image_raw10_raw12 image_requirements_info image_unorm_int_2_101010
    image_unsigned_10x6_12x4_14x2 immutable_memory_objects migrate_memobject]],
  img = [[
    cached_allocations cancel_command generate_mipmap mem_properties safety_mechanisms scheduling_controls
    unified_svm_external_memory_dma_buf use_gralloc_ptr yuv_image]],
  intel = [[
    accelerator advanced_motion_estimation bfloat16_conversions command_queue_families create_buffer_with_properties
    create_mem_object_properties device_attribute_query device_partition_by_names device_side_avc_motion_estimation
    driver_diagnostics dx9_media_sharing egl_image_yuv exec_by_local_thread kernel_allocations_info media_block_io
    mem_alloc_buffer_location mem_channel_property mem_force_host_memory motion_estimation packed_yuv planar_yuv
    printf program_scope_host_pipe queue_no_sync_operations required_subgroup_size sharing_format_query
    sharing_format_query_d3d10 sharing_format_query_d3d11 sharing_format_query_dx9 sharing_format_query_gl
    sharing_format_query_va_api simultaneous_sharing spirv_device_side_avc_motion_estimation spirv_media_block_io
    spirv_subgroups split_work_group_barrier subgroup_matrix_multiply_accumulate
    subgroup_split_matrix_multiply_accumulate subgroups subgroups_char subgroups_long subgroups_short
    unified_shared_memory va_api_media_sharing]],
  khr = [[
    3d_image_writes async_work_group_copy_fence byte_addressable_store command_buffer command_buffer_multi_device
    command_buffer_mutable_dispatch create_command_queue d3d10_sharing d3d11_sharing depth_images
    device_enqueue_local_arg_types device_uuid dx9_media_sharing egl_event egl_image expect_assume
    extended_async_copies extended_bit_ops extended_versioning external_memory
    external_memory_android_hardware_buffer external_memory_dma_buf external_memory_opaque_fd external_memory_win32
    external_semaphore external_semaphore_dx_fence external_semaphore_opaque_fd external_semaphore_sync_fd
    external_semaphore_win32 fp16 fp64 gl_depth_images gl_event gl_msaa_sharing gl_sharing global_int32_base_atomics
    global_int32_extended_atomics icd icd_unloadable il_program image2d_from_buffer initialize_memory
    int64_base_atomics int64_extended_atomics integer_dot_product kernel_clock local_int32_base_atomics
    local_int32_extended_atomics mipmap_image mipmap_image_writes pci_bus_info priority_hints select_fprounding_mode
    semaphore spir spirv_extended_debug_info spirv_linkonce_odr spirv_no_integer_wrap_decoration spirv_queries
    srgb_image_writes subgroup_ballot subgroup_clustered_reduce subgroup_extended_types subgroup_named_barrier
    subgroup_non_uniform_arithmetic subgroup_non_uniform_vote subgroup_rotate subgroup_shuffle
    subgroup_shuffle_relative subgroups suggested_local_work_size terminate_context throttle_hints unified_svm
    work_group_uniform_arithmetic]],
  loader = "info layers",
  nv = "compiler_options copy_opts create_buffer device_attribute_query pragma_unroll",
  pocl = "content_size",
  qcom = "android_native_buffer_host_ptr ext_host_ptr ext_host_ptr_iocoherent ion_host_ptr perf_hint",
}

---@type string[]
local extensions = {}
for vendor, names in pairs(BY_VENDOR) do
  for name in names:gmatch "%S+" do
    extensions[#extensions + 1] = ("cl_%s_%s"):format(vendor, name)
  end
end

return extensions
