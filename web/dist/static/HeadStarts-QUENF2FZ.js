import{a as o}from"/static/chunk-G22Z4LND.js";import"/static/chunk-YUXCE3TO.js";export{o as HeadStarts};
