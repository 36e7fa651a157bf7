import{a as o}from"/static/chunk-OOB7LDXM.js";import"/static/chunk-WUUWKFHE.js";export{o as HeadStarts};
