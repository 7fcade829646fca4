#include "base/json_text.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include "base/unicode.h"

namespace assay {

std::string JsonString(std::string_view text) {
  rapidjson::StringBuffer buffer;
  rapidjson::Writer writer(buffer);
  writer.String(IsAscii(text) ? std::string(text) : ToValidUtf8(text));
  return {buffer.GetString(), buffer.GetSize()};
}

}  // namespace assay
