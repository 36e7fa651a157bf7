import{a as o}from"/static/chunk-XHKWYNRE.js";import"/static/chunk-CAXDSD2S.js";export{o as QrCode};
