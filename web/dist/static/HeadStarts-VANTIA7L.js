import{a as o}from"/static/chunk-DTGKQXFR.js";import"/static/chunk-EXKV4KKZ.js";export{o as HeadStarts};
