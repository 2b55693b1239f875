# What loadout.exe holds besides the libraries of every release. TLS is the system's own, Schannel.
add_compile_definitions(CURL_STATICLIB LIBARCHIVE_STATIC)

static_library(zlib HEADERS ${from}/zlib
  SOURCES ${from}/zlib/adler32.c ${from}/zlib/crc32.c ${from}/zlib/deflate.c ${from}/zlib/inf*.c ${from}/zlib/trees.c ${from}/zlib/zutil.c)

set(archive ${from}/libarchive/libarchive)
set(archive_parts acl check_magic cmdline cryptor digest entry entry_sparse entry_stat entry_xattr hmac options ppmd8 random rb
  read read_add_passphrase read_open_memory read_support_filter_gzip read_support_filter_program
  read_support_format_raw read_support_format_tar read_support_format_zip string string_sprintf util virtual windows
  write write_add_filter_gzip write_set_format write_set_format_pax write_set_format_ustar write_set_options)
list(TRANSFORM archive_parts REPLACE .+ ${archive}/archive_\\0.c)
static_library(archive SOURCES ${archive_parts} HEADERS ${archive}
  DEFINES PLATFORM_CONFIG_H="${CMAKE_CURRENT_LIST_DIR}/libarchive-config.h")
target_link_libraries(archive zlib)
# That file has a table of every format, which loadout never asks, and which would link them all.
foreach(format 7zip cpio cpio_bin cpio_newc cpio_odc cpio_pwb gnutar iso9660 mtree raw shar shar_dump warc xar zip)
  set_property(SOURCE ${archive}/archive_write_set_format.c APPEND
    PROPERTY COMPILE_DEFINITIONS archive_write_set_format_${format}=archive_write_set_format_pax)
endforeach()

set(curl ${from}/curl/lib)
static_library(curl SOURCES ${curl}/*.c ${curl}/curlx/*.c ${curl}/vauth/*.c ${curl}/vquic/vquic.c ${curl}/vtls/*.c
  HEADERS ${from}/curl/include
  DEFINES BUILDING_LIBCURL HTTP_ONLY USE_SCHANNEL USE_WINDOWS_SSPI USE_IPV6 UNICODE _UNICODE CURL_DISABLE_WEBSOCKETS)
target_include_directories(curl PRIVATE ${curl})
# Most of the time would go to reading windows.h for each file.
set_target_properties(curl PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

static_library(sqlite SOURCES ${from}/sqlite3/amalgamation/sqlite3.c HEADERS ${from}/sqlite3/amalgamation
  DEFINES SQLITE_OMIT_LOAD_EXTENSION)

set(LATE_LIBS_INCLUDE_DIRS "")
set(BASE_LIBRARIES utf8proc archive curl sqlite advapi32 bcrypt crypt32 iphlpapi ntdll secur32 shell32 user32 ws2_32)
# As much as the main thread has on Linux.
add_link_options(-Wl,--stack,8388608)
