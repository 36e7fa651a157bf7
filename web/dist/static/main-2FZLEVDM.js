import"/static/chunk-YWTS6NV2.js";
