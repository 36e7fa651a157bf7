import{a as o}from"/static/chunk-SJWW4MRT.js";import"/static/chunk-W7ECNTCG.js";export{o as QrCode};
