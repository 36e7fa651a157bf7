import"/static/chunk-GL2HA5F2.js";
