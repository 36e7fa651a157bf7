import{a as o}from"/static/chunk-3OPXSTOG.js";import"/static/chunk-ICP2EKCI.js";export{o as HeadStarts};
