// Nettle 4's rule for base64_decode_update, on any Nettle: the length comes in as the buffer's
// size. The build points the callers here by defining the function's name.
#undef nettle_base64_decode_update
#include <nettle/base64.h>

int strict_base64_decode_update(struct base64_decode_ctx *decoder, size_t *len, uint8_t *bytes,
                                size_t text_len, const char *text);

int strict_base64_decode_update(struct base64_decode_ctx *decoder, size_t *len, uint8_t *bytes,
                                size_t text_len, const char *text)
{
    size_t room = *len;
    return base64_decode_update(decoder, len, bytes, text_len, text) && *len <= room;
}
