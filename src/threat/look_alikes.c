// A small table, chosen by eye: the letters that a reader takes for Latin in a common typeface.
// Letters that a Latin alphabet really has, such as the dotless i of Turkish, are not in it.
#include "threat/look_alikes.h"

#include <wchar.h>

enum { FIRST_TWIN = 0x237, LAST_TWIN = 0x1D22, FIRST_GREEK = 0x370, LAST_CYRILLIC = 0x52F };

// Each letter is followed by its Latin twin.
#define RUSSIAN L"аaеeоoрpсcуyхxАAВBЕEКKМMНHОOРPСCТTУYХX"
#define OTHER_CYRILLIC L"іiјjѕsһhԁdԛqԝwӏlүyѵvІIЈJЅSԚQԜWҮYӀI"
#define GREEK L"αaιiκkνvοoρpυuχxγyϳjΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧX"
#define ARMENIAN L"օoոnսuհhցgզq"
#define PHONETIC L"ȷjɑaɡgɩiᴀaʙbᴄcᴅdᴇeɢgʜhɪiᴊjᴋkʟlᴍmɴnᴏoᴘpʀrᴛtᴜuᴠvᴡwʏyᴢz"

int32_t latin_twin(int32_t code)
{
    if (code < FIRST_TWIN || code > LAST_TWIN)
        return 0;
    const wchar_t *pair = wcschr(RUSSIAN OTHER_CYRILLIC GREEK ARMENIAN PHONETIC, (wchar_t)code);
    return pair ? (int32_t)pair[1] : 0;
}

int32_t cyrillic_twin(int32_t latin)
{
    if (!is_alpha(latin))
        return 0;
    const wchar_t *twin = wcschr(RUSSIAN, (wchar_t)latin);
    return twin ? (int32_t)twin[-1] : 0;
}

bool is_foreign_letter(int32_t code)
{
    return code >= FIRST_GREEK && code <= LAST_CYRILLIC && !latin_twin(code);
}
